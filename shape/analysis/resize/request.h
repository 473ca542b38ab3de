#ifndef SHAPE_ANALYSIS_RESIZE_REQUEST_H_
#define SHAPE_ANALYSIS_RESIZE_REQUEST_H_

#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "shape/analysis/resize/plan.h"
#include "shape/graph/graph.h"
#include "shape/infer/shape.h"
#include "shape/symbolic/arena.h"

namespace tshape::resize {

// A node in any function.
using Site = std::pair<FunctionId, NodeId>;

// A value that the user gave with `--set`. `values` holds new integers for an
// input or an option. If `numbers` is not empty, it holds new elements for a
// constant instead, and `values` is their shape.
struct Setting {
  Place place;
  Sizes values;
  std::vector<double> numbers;
};

// The user's answer to a doubt: the reading to take at `sites`, or wherever
// `topic` is in doubt. If a site names an axis, the reading is taken on that
// axis even if there is no doubt.
struct Answer {
  static constexpr int kEveryAxis = -1;

  std::string reading;
  std::string topic;
  std::set<std::pair<Site, int>> sites;
};

struct Request {
  // Owns the symbols of the sizes that are to be open.
  std::unique_ptr<Arena> arena = std::make_unique<Arena>();
  // One for each of the graph's inputs.
  std::vector<Shape> inputs;
  std::vector<Setting> settings;
  std::vector<Answer> answers;
  bool guesses = false;
  // Whether the user chose new outputs, so that all that they do not need is
  // removed.
  bool cuts = false;
  // Whether the user gave no sizes, so that `inputs` are those that the file
  // declares.
  bool keeps_sizes = false;
};

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_REQUEST_H_
