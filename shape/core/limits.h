#ifndef SHAPE_CORE_LIMITS_H_
#define SHAPE_CORE_LIMITS_H_

#include <cstdint>

// Every limit of the project. docs/limits.md states them for users, and a test
// compares the two.
namespace tshape::limits {

// Past these, input is refused.

// The size of a model in a file, which is mapped, and of one from a pipe, which
// is held in memory.
inline constexpr int64_t kFileBytes = int64_t{256} << 30;
inline constexpr int64_t kStreamBytes = 1 << 30;
// A TensorFlow or ONNX file in binary form, as protobuf allows.
inline constexpr int64_t kProtobufBytes = 2'147'483'647;
// The JSON form of a TFLite model; its flatbuffer may be four times as large.
inline constexpr int64_t kTfLiteJsonBytes = 500'000'000;
inline constexpr int kRank = 254;
// Nested parts of a file, and nested brackets in an expression.
inline constexpr int kNesting = 100;
// XLA's tuples inside one another; few enough that each notation reads them.
inline constexpr int kTupleNesting = 50;
// How many leading fields of a text proto are searched for one that shows which
// message it is.
inline constexpr int kLeadingFields = 8;
// Nodes, and tensors, over all the functions of a model.
inline constexpr int64_t kNodes = 16'000'000;
inline constexpr int64_t kTensors = 32'000'000;
// List lengths and function templates let a small file ask for many nodes and
// tensors. It may have this many, plus one for each of its bytes.
inline constexpr int64_t kExpansion = 1'000'000;
// A flatbuffer's tables may share parts, so a small file can decode to a great
// deal. These limit the numbers and characters that are decoded: an allowance
// for any file, an extra amount for each of its bytes, and a cap on the total.
inline constexpr int64_t kFlatbufferAllowance = 1 << 16;
inline constexpr int64_t kFlatbufferExpansion = 8;
inline constexpr int64_t kFlatbufferElements = 500'000'000;
// An edited TFLite table may have a field that our schema lacks, and that may
// be an offset. This limits the bytes that are copied along to keep it valid,
// unless the file shows what the field is.
inline constexpr int64_t kNewerFieldBytes = 4096;
// Signatures of one model, for a command that reads each.
inline constexpr int kSignatures = 1000;
// The characters that an MLIR module's aliases expand to, for each character of
// the module.
inline constexpr int64_t kAliasExpansion = 64;
// The names of the MLIR modules around a function, together.
inline constexpr int kModulePathBytes = 1 << 10;
// The bytes of a rule file and of one rule; the number of rules in a file and
// for one operator.
inline constexpr int64_t kRuleFileBytes = 4 << 20;
inline constexpr int kRuleBytes = 8192;
inline constexpr int kRules = 50'000;
inline constexpr int kRulesOfOperator = 64;
// Models that are checked at once.
inline constexpr int kJobs = 256;
// Nodes that a resize visits while it tries readings; readings of one reshape;
// and blockers that it lists.
inline constexpr int64_t kResizeSteps = 2'000'000;
inline constexpr int kResizeLayouts = 256;
inline constexpr int kResizeBlockers = 100;
// Elements of a constant that a resize makes.
inline constexpr int64_t kResizeElements = 1 << 26;

// Past these, results lose precision and stay right.

// Elements of one tensor that inference follows. A larger tensor of floats is
// taken to be weights, and is never read.
inline constexpr int kElements = 256;
inline constexpr int kFloatElements = 16;
// Elements of a constant that are read to check them as indices.
inline constexpr int kCheckedIndices = 1 << 16;
// Values inside one list or optional, at any depth.
inline constexpr int kContainerParts = 1024;
// Options of a custom TFLite operator; larger ones hold weights or code.
inline constexpr int kCustomOptionsBytes = 1 << 20;
// The characters read from modules that are embedded in attributes, for each
// byte of the file. Many nodes may share one such text.
inline constexpr int64_t kEmbeddedExpansion = 2;
// Row splits that are listed for a ragged tensor of unknown rank.
inline constexpr int kRaggedLevels = 8;
// Symbols and operations in one formula; and cases in one "and" or "or", each
// of which is compared with every other.
inline constexpr int kExpressionSize = 400;
inline constexpr int kConditionCases = 25;
// The power to which a formula is raised.
inline constexpr int kExponent = 8;
// The nesting depth of calls, branches and loops; the depth to which one
// function may recurse; and the total length of the calling nodes' names.
inline constexpr int kCallDepth = 128;
inline constexpr int kRecursion = 16;
inline constexpr int kCallPathBytes = 8192;
// Trips of one loop that are followed one by one, and rounds in which a guess
// at its sizes is weakened.
inline constexpr int kLoopSteps = 256;
inline constexpr int kLoopWeakenings = 12;
// Trips that are checked of a loop whose number of trips fits no formula.
inline constexpr int kCheckedTrips = 8;
// Visits to nodes inside calls, branches and loops, in one pass.
inline constexpr int64_t kNodeVisits = 4'000'000;
// Passes over a model, as its inputs' ranks and resources' contents settle.
inline constexpr int kPasses = 8;
// Steps of one proof, and rewrites of what a rewrite produced.
inline constexpr int kProofSteps = 24;
inline constexpr int kRewrites = 12;
// In reasoning by cases: the symbols and operations of an "or" that may be
// narrowed, the conditions that are kept in view, and the cases that are tried
// for one question and in one pass.
inline constexpr int kChoiceSize = 32;
inline constexpr int kRecentConditions = 16;
inline constexpr int kCases = 64;
inline constexpr int kCasesInPass = 4096;
// Symbols in a condition whose cases, or whose combinations of values, are
// tried.
inline constexpr int kCaseSymbols = 6;
// Operands of a min or max, each of which is compared with all the others.
inline constexpr int kComparedOperands = 6;
// Constraints that are tested for following from the others.
inline constexpr int kComparedConstraints = 64;
// The period of a formula, and the values within it that are tried.
inline constexpr int64_t kPeriod = 1 << 16;
inline constexpr int64_t kPeriodTrials = 1 << 10;
// Constraints that are solved, and the rounds of that: fixing one symbol can
// leave a single one in a condition on several.
inline constexpr int kSolvedConstraints = 10'000;
inline constexpr int kSolverRounds = 3;
// In solving for one symbol: the values tried, the step between those of a
// finite solution, and the cases of a solution.
inline constexpr int64_t kSolverTrials = 1 << 13;
inline constexpr int64_t kSolutionStep = 64;
inline constexpr int kSolutionCases = 6;
// Values of a symbol that one search for a valid size tries.
inline constexpr int64_t kSizeTrials = 1 << 13;
// Errors that are traced to their origins, and the sizes of each: every one
// costs a walk through the graph.
inline constexpr int kTracedErrors = 32;
inline constexpr int kTracedSizes = 8;
// Inputs of a node that a trace varies, and tensors that it searches for
// arithmetic on sizes.
inline constexpr int kTracedInputs = 16;
inline constexpr int kTracedTensors = 32;
// Constraints that are searched for the node behind a solved one.
inline constexpr int kBlamedConstraints = 256;
// Nodes that are named as gaps.
inline constexpr int kGaps = 8;
// Operators that are listed behind a tensor that is allocated late.
inline constexpr int kTracedChain = 8;
// Nodes that are followed back from a tensor to the variable that it reads, or
// to the pool before a reshape.
inline constexpr int kIdentities = 8;
// The denominator of a fraction that stands for a fractional pool's ratio.
inline constexpr int kPoolDenominator = 100;
// Outputs of a cut that a resize suggests.
inline constexpr int kCutOutputs = 16;
// What a resize compares with the old sizes: elements of one constant, counts
// of elements, axes whose sizes make those counts, and periods of a padding.
inline constexpr int kResizeVector = 32;
inline constexpr int kResizeCounts = 16;
inline constexpr int kResizeCountedAxes = 6;
inline constexpr int kResizeModuli = 3;

}  // namespace tshape::limits

#endif  // SHAPE_CORE_LIMITS_H_
