#include "shape/ops/tf/tpu.h"

#include <cstdint>

#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/rules/declared.h"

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

constexpr OpBinding kOps[] = {
    // Setup.
    {"CollateTPUEmbeddingMemory ComputeDedupDataSize ComputeDedupDataSizeV2 "
     "ConfigureDistributedTPU ConfigureTPUEmbeddingHost "
     "ConfigureTPUEmbeddingMemory ExecuteTPUEmbeddingPartitioner "
     "FinalizeTPUEmbeddingV2 GetTpuTaskId GlobalIterId "
     "IsTPUEmbeddingInitialized ShutdownTPUSystem TPUCompilationResult "
     "TPURoundRobin WorkerHeartbeat _ConfigureDistributedTPU "
     "_DisconnectHostFromDistributedTPUSystem _WaitForDistributedTPU",
     "-> []*"},
    {"ConfigureAndInitializeGlobalTPU TPUOrdinalSelector TpuHandleToProtoKey "
     "_InitializeHostForDistributedTPU",
     "-> [?]"},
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
    {"TPUCopyWithDynamicShape", UpdateFrom<0>},
    {"TPUExecute TPUExecuteAndUpdateVariables TPUReshardVariables "
     "_TPUReplicate",
     rules::Opaque},

    // Embeddings, whose sizes are mostly those of a configuration.
    {"DynamicEnqueueTPUEmbeddingArbitraryTensorBatch "
     "DynamicEnqueueTPUEmbeddingRaggedTensorBatch "
     "EnqueueTPUEmbeddingArbitraryTensorBatch EnqueueTPUEmbeddingBatch "
     "EnqueueTPUEmbeddingIntegerBatch EnqueueTPUEmbeddingRaggedTensorBatch "
     "EnqueueTPUEmbeddingSparseBatch EnqueueTPUEmbeddingSparseTensorBatch "
     "LoadAllTPUEmbeddingParameters LoadTPUEmbeddingADAMParameters "
     "LoadTPUEmbeddingAdadeltaParameters "
     "LoadTPUEmbeddingAdagradMomentumParameters "
     "LoadTPUEmbeddingAdagradParameters "
     "LoadTPUEmbeddingCenteredRMSPropParameters LoadTPUEmbeddingFTRLParameters "
     "LoadTPUEmbeddingFrequencyEstimatorParameters "
     "LoadTPUEmbeddingMDLAdagradLightParameters "
     "LoadTPUEmbeddingMomentumParameters "
     "LoadTPUEmbeddingProximalAdagradParameters "
     "LoadTPUEmbeddingProximalYogiParameters LoadTPUEmbeddingRMSPropParameters "
     "LoadTPUEmbeddingStochasticGradientDescentParameters "
     "SendTPUEmbeddingGradients XlaSendTPUEmbeddingGradients "
     "XlaSendTPUEmbeddingGradientsV2",
     "->"},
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
     "ConvertToListOfSparseCoreCooTensors "
     "ConvertToSparseCoreCsrWrappedCooTensor "
     "GetMinibatchSplitsWithPhysicalReplica "
     "GetMinibatchesInCsrWithPhysicalReplica MergeDedupData "
     "RecvTPUEmbeddingActivations RetrieveAllTPUEmbeddingParameters "
     "SortListOfSparseCoreCooTensors SplitDedupData "
     "XlaRecvTPUEmbeddingActivations XlaRecvTPUEmbeddingActivationsV2 "
     "XlaRecvTPUEmbeddingDeduplicationData "
     "XlaRecvTPUEmbeddingDeduplicationDataV2 XlaSparseDenseMatmul",
     "-> _*"},
    {"ConvertToCooTensor", "-> [?ids]*"},
    {"GetStatsFromListOfSparseCoreCooTensors", "-> []*"},
    {"TPUEmbeddingActivations", "_, s -> s"},
    {"XlaSparseDenseMatmulWithCsrInput "
     "XlaSparseDenseMatmulWithStaticBufferSize",
     "_, _, _, _, [_,width] -> [$input_size,width]"},
    {"XlaSparseDenseMatmulGradWithCsrInput", UpdateFrom<5>},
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
     UpdateFrom<6>},
    {"XlaSparseCoreAdagrad XlaSparseCoreSgd", "_, _, _, table -> table*"},
    {"XlaSparseCoreAdagradMomentum", "_, _, _, _, _, table -> table*"},
    {"XlaSparseCoreAdam XlaSparseCoreFtrl", "table -> table*"},
};

}  // namespace

OpTable TpuOps() { return kOps; }

}  // namespace tshape::tf_ops
