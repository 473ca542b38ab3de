#ifndef FUZZ_REPORTS_H_
#define FUZZ_REPORTS_H_

#include <ostream>

#include "absl/functional/function_ref.h"
#include "rapidjson/document.h"
#include "shape/infer/inference.h"

namespace tshape::fuzz {

// What `write` gives must be valid JSON, which is returned, and text that holds
// nothing that a terminal would obey.
rapidjson::Document CheckReports(
    absl::FunctionRef<void(std::ostream& json, std::ostream& text)> write);

// The same for the reports of `inference`, whose ids must also be unique.
void CheckReports(const Inference& inference);

}  // namespace tshape::fuzz

#endif  // FUZZ_REPORTS_H_
