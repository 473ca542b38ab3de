#include "shape/ops/tf/io.h"

#include <cstdint>

#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/shape.h"

namespace tshape::tf_ops {
namespace {

void DebugNumericSummary(Context& c) {
  constexpr int kStatistics = 14;
  c.Set(0, {c.input(0).ranked() ? kStatistics + c.input(0).rank : c.Fresh()});
}

void DebugNumericSummaryV2(Context& c) {
  switch (const int64_t mode = c.Int("tensor_debug_mode")) {
    case 2:  // Curt health.
      return c.Set(0, {2});
    case 3:  // Concise health.
      return c.Set(0, {5});
    case 4:  // Full health.
      return c.Set(0, {11});
    case 5:  // Shape.
      return c.Set(0, {10});
    case 8:  // A slot for each value that is not finite.
      return c.Set(0, {3});
    default:
      return c.Fail("there is no summary for the debug mode $0", mode);
  }
}

constexpr OpBinding kOps[] = {
    {"ReadFile ShardedFilename ShardedFilespec WriteFile", "[]* -> []"},
    {"MatchingFiles", "-> [?]"},
    {"RecordInput", "-> [$batch_size]"},
    {"Fact Timestamp", "-> []"},
    {"Abort FileSystemSetConfiguration MergeV2Checkpoints Save SaveSlices "
     "SaveV2",
     "->"},
    // Only the checkpoint has these shapes.
    {"Restore RestoreSlice RestoreV2 DTensorRestoreV2", "-> _*"},
    {"GenerateVocabRemapping", "[], [] -> [$num_new_vocab], []"},
    {"LoadAndRemapMatrix", "_, _, [$num_rows] -> [$num_rows,$num_cols]"},

    // A TensorFlow 1 handle is two strings: a container and a name.
    {"FixedLengthRecordReader IdentityReader LMDBReader TFRecordReader "
     "TextLineReader WholeFileReader",
     "-> [2]"},
    {"FixedLengthRecordReaderV2 IdentityReaderV2 TFRecordReaderV2 "
     "TextLineReaderV2 WholeFileReaderV2 ReaderNumRecordsProduced "
     "ReaderNumRecordsProducedV2 ReaderNumWorkUnitsCompleted "
     "ReaderNumWorkUnitsCompletedV2 ReaderRead ReaderReadV2 ReaderReset "
     "ReaderResetV2 ReaderSerializeState ReaderSerializeStateV2",
     "-> []*"},
    {"ReaderReadUpTo ReaderReadUpToV2",
     "_, _, (n) -> [?read<=max(n, 0)], [read]"},
    {"ReaderRestoreState ReaderRestoreStateV2", "_, [] ->"},

    {"ScalarSummary", "s, s -> []"},
    {"HistogramSummary", "[] -> []"},
    {"ImageSummary",
     "[], [_,h,w,c] -> [] where h*w >= 1, c == 1 or c == 3 or c == 4"},
    {"AudioSummary AudioSummaryV2",
     [](Context& c) {
       c.In(0, 0);
       c.WithRankAtMost(c.WithRankAtLeast(c.input(1).shape(), 2), 3);
       c.Set(0, Shape());
     }},
    {"TensorSummaryV2", "[], _, [] -> []"},
    {"MergeSummary SummaryWriter TensorSummary", "-> []"},
    {"CloseSummaryWriter CreateSummaryDbWriter CreateSummaryFileWriter "
     "FlushSummaryWriter ImportEvent WriteAudioSummary WriteGraphSummary "
     "WriteHistogramSummary WriteImageSummary WriteRawProtoSummary "
     "WriteScalarSummary WriteSummary",
     "->"},

    {"DebugNanCount", "-> [1]"},
    {"DebugNumericSummary", DebugNumericSummary},
    {"DebugNumericSummaryV2", DebugNumericSummaryV2},
    {"CalibrationStatisticsSaver DumpTensor", "->"},
    {"CustomAggregator", "s -> s, [], [], [?]"},
};

}  // namespace

OpTable IoOps() { return kOps; }

}  // namespace tshape::tf_ops
