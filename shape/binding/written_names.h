#ifndef SHAPE_BINDING_WRITTEN_NAMES_H_
#define SHAPE_BINDING_WRITTEN_NAMES_H_

#include <map>
#include <string>

#include "shape/core/hash_table.h"
#include "shape/graph/edits.h"
#include "shape/graph/graph.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/print.h"

namespace tshape {

// What a written file calls the sizes that are no integers. A runtime takes two
// axes of one name to be equal, so no text stands for two formulas.
class WrittenNames {
 public:
  // `question` has a feed for each input of `asked`, and gets a symbol for each
  // unknown size. That has the name that the user gave, or else the file's. Two
  // axes share one only if they do in the file, and then either in `asked` too
  // or, if it `keeps_shared_names`, the user has named neither.
  WrittenNames(const Inference& asked, bool keeps_shared_names,
               Question& question);

  // Empty if `size`, a formula in the question's symbols, gets no name.
  std::string Spell(Dim size);

  // Gives each input its own sizes, even those that must equal another's.
  void NameInputs(Edits& edits);

 private:
  std::map<TensorId, Shape> inputs_;
  std::map<std::string, Dim> meanings_;
  HashMap<Dim, std::string> names_;
  Printer printer_;
};

}  // namespace tshape

#endif  // SHAPE_BINDING_WRITTEN_NAMES_H_
