#ifndef SHAPE_REPORT_ORIGINS_H_
#define SHAPE_REPORT_ORIGINS_H_

#include <string>

#include "absl/strings/string_view.h"
#include "shape/analysis/explain/answers.h"
#include "shape/report/formulas.h"
#include "shape/report/json_writer.h"
#include "shape/report/phrases.h"

namespace tshape {

// "concat (ConcatV2)".
std::string NodeText(const Names& names, const Mention& node);
// "axis 1", "element 0", "the rank".
std::string PartText(Part part);
// "axis 1 of the variable pos_embed".
std::string OriginText(const Names& names, const Origin& origin);

// Writes, for each Origin::Kind in order, its key in JSON and its words.
void WriteOriginWordings(JsonWriter& json);

// Each writes fields of an object.
void WriteNodeFields(const Mention& node, JsonWriter& json);
void WriteTensorFields(const Mention& tensor, JsonWriter& json);
void WriteFields(const Origin& origin, JsonWriter& json);
void WriteFields(const Trace& trace, JsonWriter& json, Formulas& formulas);

}  // namespace tshape

#endif  // SHAPE_REPORT_ORIGINS_H_
