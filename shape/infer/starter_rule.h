#ifndef SHAPE_INFER_STARTER_RULE_H_
#define SHAPE_INFER_STARTER_RULE_H_

#include <string>

#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"

namespace tshape {

// A line for a rule file that names the node's inputs, lists its outputs and
// claims nothing of either, so that it holds for every node of the operator.
std::string StarterRule(absl::string_view op_name, const Node& node);

// The integer attributes that a rule could use, each as "; $k = 16". No other
// command shows a TFLite custom operator's options.
std::string StarterAttributes(const Node& node);

// Whether a rule file needs no quotes around an operator's name for `c`.
bool IsPlainInOperatorName(char c);

}  // namespace tshape

#endif  // SHAPE_INFER_STARTER_RULE_H_
