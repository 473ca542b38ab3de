#ifndef SHAPE_ANALYSIS_RESIZE_DOUBTS_H_
#define SHAPE_ANALYSIS_RESIZE_DOUBTS_H_

#include <vector>

#include "shape/analysis/resize/plan.h"
#include "shape/analysis/resize/readings.h"
#include "shape/analysis/resize/request.h"
#include "shape/analysis/resize/workspace.h"

namespace tshape::resize {

// A hole that is in doubt. Its first reading is the one that was taken, and the
// rest are the rivals that also work.
struct OpenHole {
  Site site;
  Hole hole;
};

// One doubt for all the holes of a topic that have the same readings.
std::vector<Doubt> GroupDoubts(const Workspace& work,
                               const std::vector<OpenHole>& holes);

Remark ToRemark(const Doubt& doubt);

}  // namespace tshape::resize

#endif  // SHAPE_ANALYSIS_RESIZE_DOUBTS_H_
