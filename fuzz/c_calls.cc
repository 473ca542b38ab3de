#include "fuzz/c_calls.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "fuzz/c_session.h"
#include "fuzz/check.h"
#include "fuzz/flatbuffer.h"
#include "shape/c/tshape.h"
#include "shape/prototext/to_wire.h"
#include "shape/testing/hostile.h"

namespace tshape::fuzz {
namespace {

constexpr absl::string_view kSavedModel = R"(meta_graphs {
  meta_info_def { tags: "serve" }
  graph_def {
    node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } }
           attr { key: "shape" value { shape { dim { size: -1 } dim { size: 4 } } } } }
    node { name: "s" op: "Shape" input: "x" attr { key: "T" value { type: DT_FLOAT } } }
    node { name: "a" op: "A" input: ["x", "s"]
           attr { key: "k" value { list { i: [3, -1] } } } attr { key: "f" value { f: 0.5 } }
           attr { key: "p" value { s: "SAME" } } attr { key: "T" value { type: DT_BOOL } }
           attr { key: "s" value { shape { dim { size: -1 } } } }
           attr { key: "t" value { tensor { dtype: DT_INT32 int_val: 7 } } } }
    node { name: "y" op: "AddV2" input: ["a", "x"] attr { key: "T" value { type: DT_FLOAT } } } }
  signature_def { key: "serving_default" value {
    inputs { key: "x" value { name: "x:0" dtype: DT_FLOAT tensor_shape { dim { size: -1 } dim { size: 4 } } } }
    outputs { key: "y" value { name: "y:0" dtype: DT_FLOAT tensor_shape { unknown_rank: true } } } } } })";

const std::string& ModelNumber(size_t number) {
  static const auto* const models = new std::vector<std::string>{
      *TextToWire(kSavedModel, "tf.SavedModel"),
      *BuildFlatbuffer("RESHAPE(RELU(f32[1,4,6]), {1,24})"),
      *BuildFlatbuffer("A(f32[n,3], {2,3}, k=2)"), "no model"};
  return (*models)[number % models->size()];
}

struct Script : CSession {
  // Returns how many of the lines named a function.
  int Run(bool in_shape_function);

  absl::string_view text;
  struct Loans* loans = nullptr;
};

// What the library is handed as `user_data`. It outlives the script's handles.
struct Loans {
  Script* script = nullptr;
  int unreleased = 0;
};

void* HandOver(CSession* session) {
  Loans& loans = *static_cast<Script*>(session)->loans;
  ++loans.unreleased;
  return &loans;
}

void Release(void* loans) {
  Check(--static_cast<Loans*>(loans)->unreleased >= 0,
        "nothing is released twice");
}

void ShapeFunction(tshape_ctx* context, void* loans) {
  Script& script = *static_cast<Loans*>(loans)->script;
  script.context = context;
  script.Run(/*in_shape_function=*/true);
  script.context = nullptr;
}

size_t Length(const char* text) {
  return text == nullptr ? 0 : std::strlen(text);
}

// The functions that take an array, a callback or a path, with what a caller
// must keep right made so. None is given a path: a script names no file.
namespace safe {

tshape_shape* shape_new(CSession* session, tshape_status* status) {
  const std::vector<int64_t> sizes = session->Integers();
  return tshape_shape_new(sizes.data(), sizes.empty() ? -1 : sizes.size(),
                          status);
}

tshape_shape* shape_reshape(const tshape_shape* shape, CSession* session,
                            tshape_status* status) {
  const std::vector<int64_t> sizes = session->Integers();
  return tshape_shape_reshape(shape, sizes.data(), sizes.size(), status);
}

tshape_text* convert(const char* text, const char* from, const char* to,
                     tshape_dtype dtype, tshape_status* status) {
  return tshape_convert(text, Length(text), from, to, dtype, status);
}

tshape_spec* spec_parse(const char* text, const char* from,
                        tshape_status* status) {
  return tshape_spec_parse(text, Length(text), from, status);
}

tshape_signatures* signatures_read(size_t number, tshape_status* status) {
  const std::string& file = ModelNumber(number);
  return tshape_signatures_read(file.data(), file.size(), status);
}

tshape_model* model_read(size_t number, const tshape_load_options* options,
                         tshape_status* status) {
  const std::string& file = ModelNumber(number);
  return tshape_model_read(file.data(), file.size(), options, status);
}

tshape_model* model_read_in_place(size_t number,
                                  const tshape_load_options* options,
                                  CSession* session, tshape_status* status) {
  const std::string& file = ModelNumber(number);
  return tshape_model_read_in_place(file.data(), file.size(), options,
                                    HandOver(session), Release, status);
}

bool inputs_add_sizes(tshape_inputs* inputs, const char* name,
                      CSession* session, tshape_status* status) {
  const std::vector<int64_t> sizes = session->Integers();
  return tshape_inputs_add_sizes(inputs, name, sizes.data(), sizes.size(),
                                 status);
}

tshape_evaluator* evaluator_new(const tshape_result* result, bool of_one,
                                const tshape_tensor* tensor,
                                tshape_status* status) {
  return tshape_evaluator_new(result, of_one ? &tensor : nullptr, of_one,
                              status);
}

bool evaluate(const tshape_evaluator* evaluator, uint8_t capacity,
              CSession* session, tshape_status* status) {
  const std::vector<int64_t> values = session->Integers();
  std::vector<int64_t> sizes(capacity);
  return tshape_evaluate(evaluator, values.data(), values.size(), sizes.data(),
                         capacity, status);
}

tshape_plan* resize(const tshape_model* model, const tshape_inputs* inputs,
                    bool strict, bool guess, const char* setting,
                    tshape_status* status) {
  return (guess ? tshape_resize_or_guess : tshape_resize)(
      model, inputs, &setting, Length(setting) > 0, strict,
      /*path=*/nullptr, status);
}

// A null registry is the process's, which would outlast the run.
tshape_registry* Own(tshape_registry* registry, CSession* session) {
  if (registry != nullptr) return registry;
  session->Call(tshape_registry_new);
  session->SetArguments({});
  return session->Take<tshape_registry*>();
}

bool registry_add_rules(tshape_registry* registry, const char* text,
                        CSession* session, tshape_status* status) {
  return tshape_registry_add_rules(Own(registry, session), text, status);
}

bool registry_add_op(tshape_registry* registry, tshape_op_kinds kinds,
                     const char* name, const tshape_op_def* def,
                     CSession* session, tshape_status* status) {
  return tshape_registry_add_op(Own(registry, session), kinds, name, def,
                                ShapeFunction, HandOver(session), Release,
                                status);
}

void value_ints(tshape_ctx* context, tshape_value value, uint8_t capacity) {
  std::vector<int64_t> integers(capacity);
  std::vector<double> floats(capacity);
  tshape_value_ints(context, value, integers.data(), capacity);
  tshape_value_floats(context, value, floats.data(), capacity);
}

const char* attr_string(tshape_ctx* context, const char* name, size_t item) {
  return tshape_attr_string(context, name, item, &item);
}

bool dim_value(tshape_ctx* context, tshape_dim dim) {
  int64_t value = 0;
  return tshape_dim_value(context, dim, &value);
}

tshape_dims dims_of(tshape_ctx* context, int count, tshape_dim a,
                    tshape_dim b) {
  const tshape_dim items[] = {a, b};
  return tshape_dims_of(context, items, std::min(count, 2));
}

}  // namespace safe

struct Entry {
  absl::string_view name;
  void (*call)(CSession&);
};

#define PLAIN(name) {#name, [](CSession& s) { s.Call(tshape_##name); }}
#define SAFE(name) {#name, [](CSession& s) { s.Call(safe::name); }}
#define DELETE(name) \
  {#name "_delete", [](CSession& s) { s.Delete(tshape_##name##_delete); }}

// clang-format off
constexpr Entry kCalls[] = {
    PLAIN(version), PLAIN(text_data), PLAIN(text_size), PLAIN(dtype_name),
    PLAIN(dtype_parse), PLAIN(dtype_bits), PLAIN(shape_rank), PLAIN(shape_size),
    PLAIN(shape_sizes), PLAIN(shape_element_count), PLAIN(shape_compatible),
    PLAIN(shape_identical), PLAIN(shape_merge), PLAIN(shape_common),
    PLAIN(shape_broadcast), PLAIN(shape_concatenate), PLAIN(shape_insert),
    PLAIN(shape_replace), PLAIN(shape_remove), PLAIN(shape_head),
    PLAIN(shape_tail), PLAIN(spec_new), PLAIN(spec_dtype), PLAIN(spec_shape),
    PLAIN(spec_byte_size), PLAIN(spec_check_buffer), PLAIN(spec_print),
    PLAIN(shape_print), PLAIN(signatures_count), PLAIN(signatures_at),
    PLAIN(signature_key), PLAIN(signature_tag_count), PLAIN(signature_tag),
    PLAIN(signature_input_count), PLAIN(signature_input),
    PLAIN(signature_output_count), PLAIN(signature_output), PLAIN(param_name),
    PLAIN(param_tensor), PLAIN(param_spec), PLAIN(param_part_count),
    PLAIN(param_part), PLAIN(load_options_new),
    PLAIN(load_options_set_signature), PLAIN(load_options_add_tag),
    PLAIN(load_options_add_output), PLAIN(load_options_set_registry),
    PLAIN(model_format), PLAIN(model_signature), PLAIN(inputs_new),
    PLAIN(inputs_clear), PLAIN(inputs_add_shape), PLAIN(inputs_add_value),
    PLAIN(inputs_assume), PLAIN(inputs_bind), PLAIN(infer), PLAIN(result_json),
    PLAIN(result_has_errors), PLAIN(result_is_complete),
    PLAIN(result_input_count), PLAIN(result_input), PLAIN(result_output_count),
    PLAIN(result_output), PLAIN(result_tensor_count), PLAIN(result_tensor),
    PLAIN(result_find), PLAIN(tensor_id), PLAIN(tensor_name), PLAIN(tensor_op),
    PLAIN(tensor_get_state), PLAIN(tensor_dtype), PLAIN(tensor_rank),
    PLAIN(tensor_size), PLAIN(tensor_max_size), PLAIN(tensor_formula),
    PLAIN(result_constraint_count), PLAIN(result_constraint),
    PLAIN(result_constraint_node), PLAIN(result_diagnostic_count),
    PLAIN(result_diagnostic), PLAIN(diagnostic_is_error),
    PLAIN(diagnostic_node), PLAIN(diagnostic_op), PLAIN(diagnostic_message),
    PLAIN(evaluator_symbol_count), PLAIN(evaluator_symbol),
    PLAIN(evaluator_size_count), PLAIN(plan_is_refused),
    PLAIN(plan_change_count), PLAIN(plan_diagnostic_count),
    PLAIN(plan_diagnostic), PLAIN(plan_output_count), PLAIN(plan_output),
    PLAIN(plan_json), PLAIN(ask_infer), PLAIN(ask_sizes), PLAIN(ask_explain),
    PLAIN(ask_memory), PLAIN(ask_cost), PLAIN(reply_is_refused), PLAIN(reply_write),
    PLAIN(registry_new), PLAIN(op_def_new),
    PLAIN(op_def_add_input), PLAIN(op_def_add_output), PLAIN(op_def_add_attr),
    PLAIN(ctx_ok), PLAIN(ctx_op), PLAIN(ctx_input_count), PLAIN(ctx_has_input),
    PLAIN(ctx_input), PLAIN(ctx_input_shape), PLAIN(ctx_input_elements),
    PLAIN(value_dtype), PLAIN(value_shape), PLAIN(attr_get_kind),
    PLAIN(attr_count), PLAIN(attr_int), PLAIN(attr_bool), PLAIN(attr_float),
    PLAIN(attr_dtype), PLAIN(attr_shape), PLAIN(attr_tensor), PLAIN(dim_of),
    PLAIN(dim_unknown), PLAIN(dim_from_data), PLAIN(dim_add), PLAIN(dim_sub),
    PLAIN(dim_mul), PLAIN(dim_floor_div), PLAIN(dim_ceil_div), PLAIN(dim_mod),
    PLAIN(dim_min), PLAIN(dim_max), PLAIN(dim_select), PLAIN(dim_merge),
    PLAIN(dims_rank), PLAIN(dims_at), PLAIN(dims_replace), PLAIN(dims_slice),
    PLAIN(dims_concatenate), PLAIN(dims_product), PLAIN(dims_with_rank),
    PLAIN(dims_with_rank_at_least), PLAIN(dims_with_rank_at_most),
    PLAIN(dims_merge), PLAIN(dims_broadcast), PLAIN(dim_eq), PLAIN(dim_lt),
    PLAIN(dim_le), PLAIN(condition_and), PLAIN(condition_or),
    PLAIN(condition_not), PLAIN(ctx_proves), PLAIN(ctx_require),
    PLAIN(ctx_fail), PLAIN(ctx_warn), PLAIN(ctx_give_up),
    PLAIN(ctx_mark_incomplete), PLAIN(ctx_output_count),
    PLAIN(ctx_output_dtype), PLAIN(ctx_set_output), PLAIN(ctx_set_output_dtype),
    SAFE(shape_new), SAFE(shape_reshape), SAFE(convert), SAFE(spec_parse),
    SAFE(signatures_read), SAFE(model_read), SAFE(model_read_in_place),
    SAFE(inputs_add_sizes), SAFE(evaluator_new), SAFE(evaluate), SAFE(resize),
    SAFE(registry_add_op), SAFE(value_ints), SAFE(attr_string), SAFE(dim_value),
    SAFE(dims_of), SAFE(registry_add_rules),
    DELETE(text), DELETE(shape), DELETE(spec), DELETE(signatures),
    DELETE(load_options), DELETE(model), DELETE(inputs), DELETE(result),
    DELETE(evaluator), DELETE(plan), DELETE(registry), DELETE(op_def),
    DELETE(reply),
};
// clang-format on

bool TakesContext(absl::string_view name) {
  return std::ranges::any_of(
      std::array{"ctx_", "value_", "attr_", "dim", "condition_"},
      [&](const char* prefix) { return name.starts_with(prefix); });
}

int Script::Run(bool in_shape_function) {
  int calls = 0;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    if (absl::ConsumePrefix(&line, ">") != in_shape_function) continue;
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(line, absl::MaxSplits(' ', 1));
    const Entry* entry = std::ranges::find(kCalls, parts.first, &Entry::name);
    // The caller of a shape function still uses its handles.
    if (entry == std::end(kCalls) ||
        (in_shape_function && !TakesContext(entry->name)))
      continue;
    SetArguments(absl::StrSplit(parts.second, ' ', absl::SkipEmpty()));
    entry->call(*this);
    ++calls;
  }
  return calls;
}

}  // namespace

int RunCalls(absl::string_view text) {
  Loans loans;
  int calls = 0;
  {
    Script script;
    script.text = text;
    script.loans = &loans;
    loans.script = &script;
    script.SetDeleters(
        tshape_text_delete, tshape_shape_delete, tshape_spec_delete,
        tshape_signatures_delete, tshape_load_options_delete,
        tshape_model_delete, tshape_inputs_delete, tshape_result_delete,
        tshape_evaluator_delete, tshape_plan_delete, tshape_registry_delete,
        tshape_op_def_delete, tshape_reply_delete);
    calls = script.Run(/*in_shape_function=*/false);
  }
  Check(loans.unreleased == 0, "all that was handed over is released");
  return calls;
}

absl::string_view AnyCallName(Hostile& random) {
  return random.Pick(kCalls).name;
}

}  // namespace tshape::fuzz
