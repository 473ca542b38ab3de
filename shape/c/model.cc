#include "shape/c/model.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/c/boundary.h"
#include "shape/c/registry.h"
#include "shape/c/shapes.h"
#include "shape/c/tshape.h"
#include "shape/core/status_macros.h"
#include "shape/core/tensor_shape.h"
#include "shape/graph/graph.h"
#include "shape/infer/registry.h"
#include "shape/inputs.h"
#include "shape/tshape.h"
#include "shape/version.h"

struct tshape_load_options {
  tshape::ReadOptions read;
  // Null for the default registry's.
  std::shared_ptr<const tshape::Registry> rules;
};

using tshape::Inputs;
using tshape::Model;
using tshape::ReadOptions;
using tshape::c::Attempt;
using tshape::c::Create;
using tshape::c::TextOf;

namespace {

// `open` is Model::Load or Model::Read, and `owner` keeps `source` alive.
template <typename Open, typename Source, typename Owner>
absl::StatusOr<tshape_model> OpenModel(Open open, const Source& source,
                                       Owner owner,
                                       const tshape_load_options* options) {
  tshape_load_options chosen =
      options == nullptr ? tshape_load_options() : *options;
  if (chosen.rules == nullptr) chosen.rules = tshape::c::RulesOf(nullptr);
  TSHAPE_ASSIGN_OR_RETURN(Model model,
                          open(source, chosen.read, *chosen.rules));
  struct Owned {
    Owner bytes;
    Model model;
  };
  const auto owned =
      std::make_shared<const Owned>(std::move(owner), std::move(model));
  const tshape::Graph& graph = owned->model.graph();
  return tshape_model{{owned, &owned->model},
                      chosen.rules,
                      std::string(graph.format),
                      std::string(graph.signature)};
}

template <typename Change>
bool ChangeOptions(tshape_load_options* options, const char* text,
                   tshape_status* status, Change change) {
  return Attempt(status, [&]() -> absl::Status {
    TSHAPE_REQUIRE_ARGUMENT(options);
    TSHAPE_REQUIRE_ARGUMENT(text);
    change(options->read);
    return absl::OkStatus();
  });
}

// `name` may be null.
absl::Status Add(tshape_inputs* inputs, std::vector<std::string> Inputs::* list,
                 const char* name, const absl::AlphaNum& text) {
  TSHAPE_REQUIRE_ARGUMENT(inputs);
  (inputs->inputs.*list)
      .push_back(name == nullptr ? absl::StrCat(text)
                                 : absl::StrCat(name, "=", text));
  return absl::OkStatus();
}

}  // namespace

const char* tshape_version() { return tshape::kVersion; }

tshape_load_options* tshape_load_options_new(tshape_status* status) {
  return tshape::c::CreateEmpty<tshape_load_options>(status);
}

void tshape_load_options_delete(tshape_load_options* options) {
  delete options;
}

bool tshape_load_options_set_signature(tshape_load_options* options,
                                       const char* key, tshape_status* status) {
  return ChangeOptions(options, key, status,
                       [&](ReadOptions& read) { read.signature = key; });
}

bool tshape_load_options_add_tag(tshape_load_options* options, const char* tag,
                                 tshape_status* status) {
  return ChangeOptions(options, tag, status,
                       [&](ReadOptions& read) { read.tags.push_back(tag); });
}

bool tshape_load_options_add_output(tshape_load_options* options,
                                    const char* name, tshape_status* status) {
  return ChangeOptions(options, name, status, [&](ReadOptions& read) {
    read.outputs.push_back(name);
  });
}

bool tshape_load_options_set_registry(tshape_load_options* options,
                                      const tshape_registry* registry,
                                      tshape_status* status) {
  return Attempt(status, [&]() -> absl::Status {
    TSHAPE_REQUIRE_ARGUMENT(options);
    options->rules = tshape::c::RulesOf(registry);
    return absl::OkStatus();
  });
}

tshape_model* tshape_model_load(const char* path,
                                const tshape_load_options* options,
                                tshape_status* status) {
  return Create<tshape_model>(status, [&]() -> absl::StatusOr<tshape_model> {
    TSHAPE_REQUIRE_ARGUMENT(path);
    return OpenModel(Model::Load, path, nullptr, options);
  });
}

tshape_model* tshape_model_read(const void* data, size_t size,
                                const tshape_load_options* options,
                                tshape_status* status) {
  return Create<tshape_model>(status, [&]() -> absl::StatusOr<tshape_model> {
    TSHAPE_REQUIRE_ARGUMENT(data);
    const auto copy =
        std::make_shared<const std::string>(tshape::c::BytesOf(data, size));
    return OpenModel(Model::Read, *copy, copy, options);
  });
}

tshape_model* tshape_model_read_in_place(const void* data, size_t size,
                                         const tshape_load_options* options,
                                         void* user_data,
                                         tshape_release release,
                                         tshape_status* status) {
  tshape::c::UserData owner(user_data, release);
  return Create<tshape_model>(status, [&]() -> absl::StatusOr<tshape_model> {
    TSHAPE_REQUIRE_ARGUMENT(data);
    return OpenModel(Model::Read, tshape::c::BytesOf(data, size),
                     std::move(owner), options);
  });
}

void tshape_model_delete(tshape_model* model) { delete model; }

const char* tshape_model_format(const tshape_model* model) {
  return TextOf(model, &tshape_model::format);
}

const char* tshape_model_signature(const tshape_model* model) {
  return TextOf(model, &tshape_model::signature);
}

tshape_inputs* tshape_inputs_new(tshape_status* status) {
  return tshape::c::CreateEmpty<tshape_inputs>(status);
}

void tshape_inputs_delete(tshape_inputs* inputs) { delete inputs; }

void tshape_inputs_clear(tshape_inputs* inputs) {
  if (inputs != nullptr) inputs->inputs = {};
}

bool tshape_inputs_add_shape(tshape_inputs* inputs, const char* name,
                             const char* shape, tshape_status* status) {
  return Attempt(status, [&]() -> absl::Status {
    TSHAPE_REQUIRE_ARGUMENT(shape);
    return Add(inputs, &Inputs::shapes, name, shape);
  });
}

bool tshape_inputs_add_sizes(tshape_inputs* inputs, const char* name,
                             const int64_t* sizes, int rank,
                             tshape_status* status) {
  return Attempt(status, [&]() -> absl::Status {
    TSHAPE_ASSIGN_OR_RETURN(const tshape::PartialShape shape,
                            tshape::c::ToPartialShape(sizes, rank));
    return Add(inputs, &Inputs::shapes, name, shape.DebugString());
  });
}

bool tshape_inputs_add_value(tshape_inputs* inputs, const char* name,
                             const char* value, tshape_status* status) {
  return Attempt(status, [&]() -> absl::Status {
    TSHAPE_REQUIRE_ARGUMENT(name);
    TSHAPE_REQUIRE_ARGUMENT(value);
    return Add(inputs, &Inputs::values, name, value);
  });
}

bool tshape_inputs_assume(tshape_inputs* inputs, const char* condition,
                          tshape_status* status) {
  return Attempt(status, [&]() -> absl::Status {
    TSHAPE_REQUIRE_ARGUMENT(condition);
    return Add(inputs, &Inputs::assumptions, nullptr, condition);
  });
}

bool tshape_inputs_bind(tshape_inputs* inputs, const char* symbol,
                        int64_t value, tshape_status* status) {
  return Attempt(status, [&]() -> absl::Status {
    TSHAPE_REQUIRE_ARGUMENT(symbol);
    return Add(inputs, &Inputs::bindings, symbol, value);
  });
}
