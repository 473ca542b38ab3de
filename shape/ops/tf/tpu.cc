// TPUs: their setup, feeds, programs and embeddings.

#include <cstdint>

#include "shape/formats/tensorflow/dialect.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/rule_language/text_rule.h"
#include "shape/rules/declared.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

// The outputs have the shapes of the inputs from `first` on.
template <int first>
void UpdateFrom(Context& c) {
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, c.input(first + port).shape());
}

// A status, a key of three strings for each program, and perhaps flags.
void Compile(Context& c) {
  const int64_t programs = c.Int("num_computations");
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, port >= 1 && port <= programs ? Shape{3} : Shape());
}

Dim Aligned(Dim size) {
  constexpr int kAlignment = 8;
  return CeilDiv(size, kAlignment) * kAlignment;
}

// Row pointers, three lists of ids and gains, and three counts.
void SetCsr(Context& c, Dim pointers, Dim samples) {
  c.SetAll({});
  c.Set(0, {pointers});
  for (const int port : {1, 2, 3})
    c.Set(port, {samples * c.Int("max_ids_per_chip_per_sample")});
}

void ConvertToCsr(Context& c) {
  const Dim cores = c.Int("num_sc_per_chip");
  SetCsr(c,
         cores * c.Int("max_minibatches_per_sc") *
             Aligned(cores * c.Int("num_replica")),
         cores * c.Int("sample_count_per_sc"));
}

// The device decides how far the row pointers are padded.
void MinibatchesInCsr(Context& c) {
  SetCsr(c, c.Fresh(), c.Int("sample_count"));
}

void UnstackActivations(Context& c) {
  const Dims samples = c.IntList("sample_counts");
  const Dims features = c.IntList("features");
  c.Require(
      samples.size() == c.output_count() && features.size() == c.output_count(),
      "each table needs a sample count and a number of features");
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, {samples[port], features[port]});
}

void StackGradients(Context& c) {
  Dim samples = 0;
  Dim features = 0;
  for (int index = 0; index < c.input_count(); ++index) {
    const Shape gradient = c.In(index, 2);
    samples += gradient[0];
    features = Max(features, gradient[1]);
  }
  c.Set(0, {samples, Aligned(features)});
}

// The outputs are the tables, which start at input `first`, and the combiner's
// weights.
template <int first>
void UpdateWithCombiner(Context& c) {
  ApplyTextRule(c, "_, _, _, _, _, _, [n], [n,$max_valency,_], _, [n,...] ->");
  const Shape table = c.input(first).shape();
  c.Merge(c.In(7, 3)[2], table[1],
          "the widths of the vectors and of the table");
  const Shape weights = {c.Int("num_weights")};
  if (weights[0] != 0) {
    for (const int index : {5, 8})
      c.Merge(c.input(index).shape(), weights, "the weights and num_weights");
  }
  c.SetAll(table);
  c.Set(c.output_count() - 1, weights);
}

constexpr OpRow kOps[] = {
    // Setup.
    {"CollateTPUEmbeddingMemory ComputeDedupDataSize ComputeDedupDataSizeV2 "
     "ConfigureDistributedTPU ConfigureTPUEmbeddingHost "
     "ConfigureTPUEmbeddingMemory ExecuteTPUEmbeddingPartitioner "
     "GetTpuTaskId GlobalIterId "
     "IsTPUEmbeddingInitialized ShutdownTPUSystem TPUCompilationResult "
     "TPUOrdinalSelector TPURoundRobin WorkerHeartbeat "
     "_ConfigureDistributedTPU "
     "_DisconnectHostFromDistributedTPUSystem _WaitForDistributedTPU",
     "-> []*"},
    {"ConfigureAndInitializeGlobalTPU TpuHandleToProtoKey "
     "_InitializeHostForDistributedTPU",
     "-> [?]"},
    {"FinalizeTPUEmbeddingV2", "[], [] -> _*"},
    {"ConfigureTPUEmbedding ConnectTPUEmbeddingHosts DTensorSetGlobalTPUArray "
     "FinalizeTPUEmbedding ShutdownDistributedTPU "
     "StoreMinibatchStatisticsInFdo TPUCompileSucceededAssert "
     "TPUReplicateMetadata UpdateTaskIdAndGlobalCoreArray _SetGlobalTPUArray "
     "_ShutdownDistributedTPU",
     "->"},

    // Feeds and programs.
    {"InfeedDequeue OutfeedDequeue OutfeedDequeueV2",
     [](Context& c) { rules::SetInstances(c, {c.ShapeAttribute("shape")}); }},
    {"InfeedDequeueTuple OutfeedDequeueTuple OutfeedDequeueTupleV2",
     [](Context& c) { rules::SetInstances(c, c.ShapeList("shapes")); }},
    {"InfeedEnqueue InfeedEnqueuePrelinearizedBuffer InfeedEnqueueTuple "
     "OutfeedEnqueue OutfeedEnqueueTuple",
     "->"},
    {"Prelinearize PrelinearizeTuple", "-> []"},
    {"TPUCompile _TPUCompileMlir", Compile},
    {"TPUDummyInput", "-> $shape"},
    {"TPUCopyWithDynamicShape", UpdateFrom<0>},
    {"TPUReshardVariables", rules::Opaque},
    {"TPUExecute TPUExecuteAndUpdateVariables _TPUReplicate", rules::Opaque,
     &kRunsUnseenCode},

    // Embeddings, whose sizes are mostly those of a configuration.
    {"DynamicEnqueueTPUEmbeddingArbitraryTensorBatch "
     "DynamicEnqueueTPUEmbeddingRaggedTensorBatch "
     "EnqueueTPUEmbeddingArbitraryTensorBatch EnqueueTPUEmbeddingBatch "
     "EnqueueTPUEmbeddingIntegerBatch EnqueueTPUEmbeddingRaggedTensorBatch "
     "EnqueueTPUEmbeddingSparseBatch EnqueueTPUEmbeddingSparseTensorBatch "
     "LoadAllTPUEmbeddingParameters "
     "SendTPUEmbeddingGradients XlaSendTPUEmbeddingGradients "
     "XlaSendTPUEmbeddingGradientsV2",
     "->"},
    {"LoadTPUEmbeddingADAMParameters LoadTPUEmbeddingAdadeltaParameters "
     "LoadTPUEmbeddingAdagradMomentumParameters "
     "LoadTPUEmbeddingAdagradParameters "
     "LoadTPUEmbeddingCenteredRMSPropParameters LoadTPUEmbeddingFTRLParameters "
     "LoadTPUEmbeddingFrequencyEstimatorParameters "
     "LoadTPUEmbeddingMDLAdagradLightParameters "
     "LoadTPUEmbeddingMomentumParameters "
     "LoadTPUEmbeddingProximalAdagradParameters "
     "LoadTPUEmbeddingProximalYogiParameters LoadTPUEmbeddingRMSPropParameters "
     "LoadTPUEmbeddingStochasticGradientDescentParameters",
     "[rows,columns]* ->"},
    {"RetrieveTPUEmbeddingADAMParameters "
     "RetrieveTPUEmbeddingAdadeltaParameters "
     "RetrieveTPUEmbeddingAdagradMomentumParameters "
     "RetrieveTPUEmbeddingAdagradParameters "
     "RetrieveTPUEmbeddingCenteredRMSPropParameters "
     "RetrieveTPUEmbeddingFTRLParameters "
     "RetrieveTPUEmbeddingFrequencyEstimatorParameters "
     "RetrieveTPUEmbeddingMDLAdagradLightParameters "
     "RetrieveTPUEmbeddingMomentumParameters "
     "RetrieveTPUEmbeddingProximalAdagradParameters "
     "RetrieveTPUEmbeddingProximalYogiParameters "
     "RetrieveTPUEmbeddingRMSPropParameters "
     "RetrieveTPUEmbeddingStochasticGradientDescentParameters",
     "-> [?rows,?columns]*"},
    {"ComputeDedupDataTupleMask ComputeDedupDataTupleMaskV2 "
     "RetrieveAllTPUEmbeddingParameters",
     "-> [?,?]*"},
    {"RecvTPUEmbeddingActivations XlaRecvTPUEmbeddingActivations "
     "XlaRecvTPUEmbeddingActivationsV2",
     "-> _*"},
    {"MergeDedupData XlaRecvTPUEmbeddingDeduplicationData "
     "XlaRecvTPUEmbeddingDeduplicationDataV2",
     "-> []"},
    {"ConvertToListOfSparseCoreCooTensors SplitDedupData", "-> [?]*"},
    {"SortListOfSparseCoreCooTensors", "-> [?ids], [ids], [ids], [?]"},
    {"GetMinibatchSplitsWithPhysicalReplica",
     "-> [?ids], [ids], [ids], [], [?], [], []"},
    {"GetMinibatchesInCsrWithPhysicalReplica", MinibatchesInCsr},
    {"ConvertToSparseCoreCsrWrappedCooTensor", ConvertToCsr},
    {"ConvertToCooTensor", "-> [?ids]*"},
    {"GetStatsFromListOfSparseCoreCooTensors", "-> []*"},
    {"TPUEmbeddingActivations", "_, s -> s"},
    {"XlaSparseDenseMatmulWithCsrInput "
     "XlaSparseDenseMatmulWithStaticBufferSize",
     "[_], [n], [n], [n], [_,width], [] -> [$input_size,width]", &kCostVaries},
    {"XlaSparseDenseMatmul",
     "[n], [n], [n], [], [_,width] -> [$input_size,width], [?], [?ids], [ids], "
     "[ids]",
     &kCostVaries},
    {"XlaSparseDenseMatmulCustomCombinerOnTcWithCsrInput",
     "[_], [n], [n], [n], [n], [_,width] -> [$input_size,width], "
     "[$input_size], [$input_size,$max_valency,width]",
     &kCostVaries},
    {"XlaSparseDenseMatmulCustomCombinerOnTcGradWithCsrInput",
     UpdateWithCombiner<10>, &kCostVaries},
    {"XlaSparseDenseMatmulCustomCombinerOnTcGradWithAdagradAndCsrInput "
     "XlaSparseDenseMatmulCustomCombinerOnTcGradWithAdagradMomentumAndCsrInput "
     "XlaSparseDenseMatmulCustomCombinerOnTcGradWithAdamAndCsrInput "
     "XlaSparseDenseMatmulCustomCombinerOnTcGradWithFtrlAndCsrInput "
     "XlaSparseDenseMatmulCustomCombinerOnTcGradWithSgdAndCsrInput",
     UpdateWithCombiner<12>, &kCostVaries},
    {"XlaSparseActivationsUnstack", UnstackActivations},
    {"XlaSparseGradientsStack", StackGradients},
    {"XlaSparseDenseMatmulGradWithCsrInput", UpdateFrom<5>, &kCostVaries},
    {"XlaSparseDenseMatmulGradWithAdagradAndCsrInput "
     "XlaSparseDenseMatmulGradWithAdagradAndStaticBufferSize "
     "XlaSparseDenseMatmulGradWithAdagradMomentumAndCsrInput "
     "XlaSparseDenseMatmulGradWithAdagradMomentumAndStaticBufferSize "
     "XlaSparseDenseMatmulGradWithAdamAndCsrInput "
     "XlaSparseDenseMatmulGradWithAdamAndStaticBufferSize "
     "XlaSparseDenseMatmulGradWithFtrlAndCsrInput "
     "XlaSparseDenseMatmulGradWithFtrlAndStaticBufferSize "
     "XlaSparseDenseMatmulGradWithSgdAndCsrInput "
     "XlaSparseDenseMatmulGradWithSgdAndStaticBufferSize",
     UpdateFrom<6>, &kCostVaries},
    {"XlaSparseCoreSgd", UpdateFrom<3>},
    {"XlaSparseCoreAdagrad", "_, _, _, sums, table -> table, sums"},
    {"XlaSparseCoreAdagradMomentum",
     "_, _, _, _, _, sums, momenta, table -> table, sums, momenta"},
    {"XlaSparseCoreAdam",
     "table, _, _, _, momenta, velocity -> table, velocity, momenta"},
    {"XlaSparseCoreFtrl", UpdateFrom<0>},
};

}  // namespace

void TpuOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
