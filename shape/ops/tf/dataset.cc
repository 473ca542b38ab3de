// tf.data: datasets and their iterators.

#include <vector>

#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"
#include "shape/ops/costing.h"
#include "shape/rules/declared.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

// The runtime checks each element against `output_shapes`.
void NextElement(Context& c) {
  rules::SetInstances(c, c.ShapeList("output_shapes"));
}

// The first `count` inputs are sliced along their first axis, and the sizes
// after it are those of an element.
Dim CommonLength(Context& c, int count) {
  Dim length = Dim::Unknown();
  for (int index = 0; index < count && c.ok(); ++index) {
    length = c.Merge(length, c.WithRankAtLeast(c.input(index).shape(), 1)[0],
                     "the first sizes");
  }
  return length;
}

template <bool is_sliced>
void FromTensors(Context& c) {
  if (is_sliced) CommonLength(c, c.input_count());
  int index = 0;
  for (const Shape& declared : c.ShapeList("output_shapes")) {
    const Shape input = c.input(index++).shape();
    rules::RequireFits(c, is_sliced ? input.Slice(1) : input, declared);
  }
  c.Set(0, Shape());
}

void MapDefun(Context& c) {
  const Shape batch = {CommonLength(c, c.List<DataType>("Targuments").size())};
  std::vector<Shape> shapes = c.ShapeList("output_shapes");
  for (Shape& shape : shapes) shape = batch + shape;
  rules::SetInstances(c, shapes);
}

constexpr OpRow kOps[] = {
    {"TensorDataset", FromTensors<false>},
    {"TensorSliceDataset", FromTensors<true>},
    {"RangeDataset", "[], [], (step) -> [] where step != 0"},
    {"BatchDataset BatchDatasetV2", "[], (size), [] -> [] where size >= 1"},
    {"PaddedBatchDataset PaddedBatchDatasetV2",
     "[], (size) -> [] where size >= 1"},
    {"RepeatDataset SkipDataset TakeDataset", "[], [] -> []"},
    {"AssertCardinalityDataset AssertNextDataset AssertPrevDataset "
     "AutoShardDataset BytesProducedStatsDataset CSVDataset CSVDatasetV2 "
     "CacheDataset CacheDatasetV2 ChooseFastestBranchDataset "
     "ChooseFastestDataset ConcatenateDataset DataServiceDataset "
     "DataServiceDatasetV2 DataServiceDatasetV3 DataServiceDatasetV4 "
     "DatasetFromGraph DenseToSparseBatchDataset DirectedInterleaveDataset "
     "ExperimentalAssertNextDataset ExperimentalAutoShardDataset "
     "ExperimentalBytesProducedStatsDataset ExperimentalCSVDataset "
     "ExperimentalChooseFastestDataset ExperimentalDenseToSparseBatchDataset "
     "ExperimentalDirectedInterleaveDataset ExperimentalGroupByReducerDataset "
     "ExperimentalGroupByWindowDataset ExperimentalIgnoreErrorsDataset "
     "ExperimentalLMDBDataset ExperimentalLatencyStatsDataset "
     "ExperimentalMapAndBatchDataset ExperimentalMapDataset "
     "ExperimentalMatchingFilesDataset "
     "ExperimentalMaxIntraOpParallelismDataset "
     "ExperimentalNonSerializableDataset ExperimentalParallelInterleaveDataset "
     "ExperimentalParseExampleDataset ExperimentalPrivateThreadPoolDataset "
     "ExperimentalRandomDataset ExperimentalRebatchDataset "
     "ExperimentalScanDataset ExperimentalSetStatsAggregatorDataset "
     "ExperimentalSleepDataset ExperimentalSlidingWindowDataset "
     "ExperimentalSqlDataset ExperimentalTakeWhileDataset "
     "ExperimentalThreadPoolDataset ExperimentalUnbatchDataset "
     "ExperimentalUniqueDataset FilterByLastComponentDataset FilterDataset "
     "FinalizeDataset FixedLengthRecordDataset FixedLengthRecordDatasetV2 "
     "FlatMapDataset GeneratorDataset GlobalShuffleDataset "
     "GroupByReducerDataset GroupByWindowDataset IgnoreErrorsDataset "
     "IndexFlatMapDataset InterleaveDataset LMDBDataset LatencyStatsDataset "
     "LegacyParallelInterleaveDatasetV2 ListDataset ListSnapshotChunksDataset "
     "LoadDataset MapAndBatchDataset MapDataset MatchingFilesDataset "
     "MaxIntraOpParallelismDataset ModelDataset NonSerializableDataset "
     "OptimizeDataset OptimizeDatasetV2 OptionsDataset ParallelBatchDataset "
     "ParallelFilterDataset ParallelInterleaveDataset "
     "ParallelInterleaveDatasetV2 ParallelInterleaveDatasetV3 "
     "ParallelInterleaveDatasetV4 ParallelMapDataset ParallelMapDatasetV2 "
     "ParseExampleDataset ParseExampleDatasetV2 PrefetchDataset "
     "PrivateThreadPoolDataset RandomDataset RandomDatasetV2 RebatchDataset "
     "RebatchDatasetV2 RewriteDataset SamplingDataset SaveDatasetV2 "
     "ScanDataset SetStatsAggregatorDataset ShardDataset "
     "ShuffleAndRepeatDataset ShuffleAndRepeatDatasetV2 ShuffleDataset "
     "ShuffleDatasetV2 ShuffleDatasetV3 SleepDataset SlidingWindowDataset "
     "SnapshotChunkDataset SnapshotDataset SnapshotDatasetReader "
     "SnapshotDatasetV2 SnapshotNestedDatasetReader SparseTensorSliceDataset "
     "SqlDataset TFRecordDataset TFRecordDatasetV2 TakeWhileDataset "
     "TextLineDataset ThreadPoolDataset UnbatchDataset UniqueDataset "
     "UnwrapDatasetVariant WeightedFlatMapDataset WindowDataset WindowOp "
     "WrapDatasetVariant ZipDataset",
     "-> []"},

    // Handles, their deleters, and facts about them.
    {"AnonymousIterator AnonymousIteratorV2 AnonymousIteratorV3 "
     "AnonymousMemoryCache AnonymousMultiDeviceIterator "
     "AnonymousMultiDeviceIteratorV3 AnonymousRandomSeedGenerator "
     "AnonymousSeedGenerator CompressElement ComputeBatchSize "
     "DatasetCardinality DatasetFingerprint DatasetToGraph DatasetToGraphV2 "
     "DummyIterationCounter DummyMemoryCache DummySeedGenerator "
     "ExperimentalDatasetCardinality ExperimentalIteratorGetDevice "
     "ExperimentalStatsAggregatorHandle ExperimentalStatsAggregatorSummary "
     "ExperimentalThreadPoolHandle GetOptions Iterator "
     "IteratorFromStringHandle IteratorFromStringHandleV2 IteratorGetDevice "
     "IteratorGetModelProto IteratorGetNextAsOptional IteratorToStringHandle "
     "IteratorV2 MultiDeviceIterator MultiDeviceIteratorFromStringHandle "
     "MultiDeviceIteratorInit MultiDeviceIteratorToStringHandle "
     "OneShotIterator RegisterDataset RegisterDatasetV2 StatsAggregatorHandle "
     "StatsAggregatorHandleV2 StatsAggregatorSummary ThreadPoolHandle",
     "-> []*"},
    {"SerializeIterator", "-> [?]"},
    {"DatasetToTFRecord DeleteIterator DeleteMemoryCache "
     "DeleteMultiDeviceIterator DeleteRandomSeedGenerator DeleteSeedGenerator "
     "DeserializeIterator DistributedSave ExperimentalDatasetToTFRecord "
     "InitializeTableFromDataset MakeIterator SaveDataset "
     "StatsAggregatorSetSummaryWriter",
     "->"},

    {"IteratorGetNext IteratorGetNextSync MultiDeviceIteratorGetNextFromShard",
     NextElement, Supply::kPipeline},
    {"DatasetToSingleElement GetElementAtIndex UncompressElement", NextElement},
    {"ReduceDataset", NextElement, &kRunsUnseenCode},
    {"MapDefun", MapDefun, &kRunsUnseenCode},
};

}  // namespace

void DatasetOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
