// Models other than networks: clustering, boosted trees and linear solvers.

#include "shape/formats/tensorflow/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

// Five lists, with an item in each for every feature. A feature's five tensors
// have a row for each node that it can split.
void BestGainsPerFeature(Context& c) {
  constexpr int kLists = 5;
  constexpr int kVectorLists = 3;
  const int features = c.output_count() / kLists;
  for (int feature = 0; feature < features; ++feature) {
    const Dim nodes = c.Fresh();
    for (int list = 0; list < kLists; ++list) {
      c.Set(list * features + feature,
            list < kVectorLists ? Shape{nodes} : Shape{nodes, 1});
    }
  }
}

void Bucketize(Context& c) {
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, {c.input(port).shape()[0]});
}

// The last inputs are the weights and then the state; the outputs are the state
// and then the weights' changes.
void SdcaOptimizer(Context& c) {
  c.Set(0, c.In(-1, 2));
  for (int port = 1; port < c.output_count(); ++port)
    c.Set(port, c.input(port - 1 - c.output_count()).shape());
}

constexpr OpRow kOps[] = {
    {"KmeansPlusPlusInitialization",
     "[n,d], (k), [], [] -> [k,d] where k >= 1, k <= n", Checks::kAll,
     &kCostVaries},
    {"KMC2ChainInitialization", "[n], [] -> [] where n >= 1", Checks::kAll},
    {"NearestNeighbors", "[n,d], [m,d], (k) -> [n,min(m, k)]* where n >= 1",
     Checks::kAll, &kCostVaries},
    {"IsotonicRegression", "s -> s, s", Checks::kAll},
    {"SdcaFprint", "[n] -> [n,2]", Checks::kAll},
    {"SdcaOptimizer SdcaOptimizerV2", SdcaOptimizer, &kCostVaries},
    {"Skipgram", "-> [?words], [words], [], [], [], [$batch_size]*"},
    {"SdcaShrinkL1", "->"},
    {"NegTrain", "->", &kCostVaries},

    {"BoostedTreesAggregateStats",
     "[n], [n,logits], [n,hessians], [n,d] -> "
     "[$max_splits,d,$num_buckets + 1,logits + hessians]"},
    {"BoostedTreesSparseAggregateStats", "-> [?entries,4], [entries], [4]"},
    {"BoostedTreesMakeStatsSummary",
     "-> [$num_features,$max_splits,$num_buckets,2]"},
    {"BoostedTreesCalculateBestFeatureSplit "
     "BoostedTreesSparseCalculateBestFeatureSplit",
     "[2] -> [?n], [n], [n], [n], [n,$logits_dimension], "
     "[n,$logits_dimension], [n]"},
    {"BoostedTreesCalculateBestFeatureSplitV2",
     "[2] -> [?n], [n], [n], [n], [n], [n,$logits_dimension], "
     "[n,$logits_dimension], [n]"},
    {"BoostedTreesCalculateBestGainsPerFeature", BestGainsPerFeature},
    {"BoostedTreesBucketize", Bucketize},
    {"BoostedTreesPredict", "_, [n,...] -> [n,$logits_dimension]"},
    {"BoostedTreesTrainingPredict",
     "_, _, _, [n,...] -> [n,$logits_dimension], [n], [n]"},
    {"BoostedTreesExampleDebugOutputs", "_, [n,...] -> [n]"},
    {"BoostedTreesGetEnsembleStates", "-> [], [], [], [], [2]"},
    {"BoostedTreesFlushQuantileSummaries BoostedTreesMakeQuantileSummaries",
     "-> [?,4]*"},
    {"BoostedTreesQuantileStreamResourceGetBucketBoundaries", "-> [?]*"},
    {"BoostedTreesCenterBias BoostedTreesEnsembleResourceHandleOp "
     "BoostedTreesQuantileStreamResourceHandleOp BoostedTreesSerializeEnsemble "
     "IsBoostedTreesEnsembleInitialized "
     "IsBoostedTreesQuantileStreamResourceInitialized",
     "-> []*"},
    {"BoostedTreesCreateEnsemble BoostedTreesCreateQuantileStreamResource "
     "BoostedTreesDeserializeEnsemble "
     "BoostedTreesQuantileStreamResourceAddSummaries "
     "BoostedTreesQuantileStreamResourceDeserialize "
     "BoostedTreesQuantileStreamResourceFlush BoostedTreesUpdateEnsemble "
     "BoostedTreesUpdateEnsembleV2",
     "->"},
};

}  // namespace

void ClassicalOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
