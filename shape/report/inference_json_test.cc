#include "shape/report/inference_json.h"

#include <sstream>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "gtest/gtest.h"
#include "shape/infer/engine.h"
#include "shape/infer/inference.h"
#include "shape/ops/registry.h"
#include "shape/testing/sketch.h"

namespace tshape {
namespace {

std::string Json(const char* text) {
  absl::StatusOr<Sketch> sketch = ParseSketch(text);
  if (!sketch.ok()) return sketch.status().ToString();
  const absl::StatusOr<Inference> inference =
      Infer(sketch->graph, BuiltinRegistry(), std::move(sketch->question));
  if (!inference.ok()) return inference.status().ToString();
  std::ostringstream out;
  WriteJson(*inference, out);
  return out.str();
}

TEST(InferenceJsonTest, StatesWhatIsKnown) {
  constexpr std::pair<const char*, const char*> kRows[] = {
      {"Identity(f32[2*n,3])", R"("dtype":"float32","shape":["2*n",3]})"},
      {"Identity(f32[*])", R"("dtype":"float32","shape":null})"},
      {"Identity(i32[2]={n,7})", R"("shape":[2],"value":["n",7]})"},
      {"EnsureShape(f32[c], shape=<3>)",
       R"("constraints":[{"expr":"c == 3","node":")"},
      {"Where(bool[n])",
       R"("symbols":[{"name":"n","kind":"input","min":1,"max":null},)"
       R"({"name":"_u0","kind":"data","min":0,"max":"n"}])"},
      {"Fill(i32[1], 0.0)",
       R"({"name":"_u0","kind":"data","min":0,"max":null})"},
      {"Mine(f32[2])", R"("complete":false)"},
      {"Mine(f32[2])", R"("op":"Mine","dtype":null,"shape":null})"},
      {"EnsureShape(f32[2], shape=<3>)",
       R"("shape":null,"state":"failed"}],"tensors")"},
      {"EnsureShape(f32[2], shape=<3>)",
       R"("diagnostics":[{"severity":"error")"},
  };
  for (const auto& [sketch, part] : kRows) {
    const std::string json = Json(sketch);
    EXPECT_TRUE(absl::StrContains(json, part)) << json << "lacks " << part;
  }
}

}  // namespace
}  // namespace tshape
