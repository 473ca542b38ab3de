#ifndef SHAPE_INFER_STARTER_RULE_H_
#define SHAPE_INFER_STARTER_RULE_H_

#include <string>

#include "absl/strings/string_view.h"
#include "shape/graph/graph.h"

namespace tshape {

// A line from which a user can start a rule, such as `MyOp: a, b -> _`. It says
// nothing about shapes, so it holds for every node of the operator.
std::string StarterRule(absl::string_view op_name, const Node& node);

// The integer attributes that a rule could use, each as "; $k = 16". No other
// command shows a TFLite custom operator's options.
std::string StarterAttributes(const Node& node);

// Whether `c` may occur in an operator's name in a rule file without quotes.
bool IsPlainInOperatorName(char c);

}  // namespace tshape

#endif  // SHAPE_INFER_STARTER_RULE_H_
