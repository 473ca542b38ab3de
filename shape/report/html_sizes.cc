#include "shape/report/html_sizes.h"

#include <vector>

#include "shape/analysis/mixed_rows.h"
#include "shape/analysis/size_values.h"
#include "shape/analysis/sizes.h"
#include "shape/analysis/solved_sizes.h"
#include "shape/core/checked.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/registry.h"
#include "shape/report/formulas.h"
#include "shape/report/inference_json.h"
#include "shape/report/json_writer.h"
#include "shape/report/phrases.h"
#include "shape/report/valid_sizes.h"
#include "shape/symbolic/condition.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/solve.h"

namespace tshape {
namespace {

void WriteGroupFields(const SizeGroup& group, JsonWriter& json) {
  WriteSizes(group.usual, json.Field("usual"));
  if (group.runs) {
    json.Field("runs").Objects(*group.runs, [&](SizeRun run) {
      json.Field("first").Int64(run.first);
      json.Field("step").Int64(run.step);
      if (run.last != kInt64Max) json.Field("last").Int64(run.last);
    });
  }
  // Each row has three lists in the order of `usual`: the given sizes, and the
  // nearest below and above. An empty one says that there are none.
  json.Field("answers").Array(group.answers, [&](const SizeGroup::Answer& row) {
    json.StartArray();
    for (const std::vector<Size>* sizes :
         {&row.given, &row.nearest.below, &row.nearest.above}) {
      json.Array(sizes->empty() ? *sizes : row.given, [&](const Size& given) {
        json.Int64(EvaluateAt(given.symbol, *sizes).value_or(given.value));
      });
    }
    json.EndArray();
  });
}

}  // namespace

void WriteJudgeFields(const Inference& inference, const Registry& registry,
                      const SizesAnswer* answer, JsonWriter& json,
                      Formulas& formulas) {
  const std::vector<MixedRows> mixed = FindMixedRows(inference, registry);
  const SizeJudge judge(inference, mixed);
  const OrdinarySizes& ordinary = judge.solved().ordinary;
  const auto write_condition = [&](const Constraint& constraint) {
    WriteConstraintFields(constraint, json, formulas);
  };
  json.Field("title").Plain(ValidSizesTitle(inference));
  json.Field("lines").Objects(ListValidSizes(inference, ordinary, formulas),
                              [&](const ValidSizesLine& line) {
                                json.Field("symbols").Plain(line.symbols);
                                json.Field("values").Plain(line.values);
                                json.Field("nodes").Names(line.nodes);
                              });
  json.Field("are_narrower").Bool(ordinary.are_narrower);
  json.Field("ordinary").Objects(ordinary.constraints, write_condition);
  json.Field("non_empty").Objects(judge.solved().non_empty, write_condition);
  json.Field("apart").Objects(judge.apart(), write_condition);
  json.Field("certain_if").Array(CertaintyOf(inference), [&](Condition one) {
    json.Plain(formulas.Print(one));
  });
  json.Field("narrow_integers").Array(NarrowIntegers(inference), [&](Dim dim) {
    formulas.Write(dim, json);
  });
  json.Field("offers_sizes").Bool(judge.offers_sizes());
  json.Field("groups").Objects(
      SolveSizeGroups(inference, judge),
      [&](const SizeGroup& group) { WriteGroupFields(group, json); });
  if (answer == nullptr) return;
  json.Field("asked").Object([&] {
    WriteSizes(answer->given, json.Field("given"));
    json.Field("fails").Bool(answer->verdict() == SizesAnswer::Verdict::kFails);
    WriteNearest(answer->sizes, json);
  });
}

}  // namespace tshape
