#ifndef SHAPE_ANALYSIS_SOLVED_SIZES_H_
#define SHAPE_ANALYSIS_SOLVED_SIZES_H_

#include <optional>
#include <vector>

#include "shape/analysis/size_search.h"
#include "shape/analysis/size_values.h"
#include "shape/analysis/sizes.h"
#include "shape/infer/inference.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/solve.h"

// What lets a reader with no solver, such as the HTML report, give the verdict
// and the nearest sizes that a SizeJudge would.
namespace tshape {

// Input symbols that conditions link. The search for the nearest sizes moves
// each group without regard to the others.
struct SizeGroup {
  struct Answer {
    std::vector<Size> given;
    NearestSizes nearest;
  };

  // Sizes to offer first: ones that people use, and valid if any were found.
  std::vector<Size> usual;
  // The ordinary values of a lone symbol, if they could be solved for.
  std::optional<std::vector<SizeRun>> runs;
  // Otherwise, the judge's answers for the sizes that are likeliest to be
  // tried, as many as a fixed amount of work allows.
  std::vector<Answer> answers;
};

// Each input symbol is in one group. `judge` is of `inference`.
std::vector<SizeGroup> SolveSizeGroups(const Inference& inference,
                                       const SizeJudge& judge);

// Where all of these hold, the gaps hide no error that inference with integers
// would find.
std::vector<Condition> CertaintyOf(const Inference& inference);

// The formulas that the model computes in 32 bits, and so may overflow.
std::vector<Dim> NarrowIntegers(const Inference& inference);

}  // namespace tshape

#endif  // SHAPE_ANALYSIS_SOLVED_SIZES_H_
