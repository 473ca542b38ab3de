#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "shape/c/boundary.h"
#include "shape/c/shapes.h"
#include "shape/c/tshape.h"
#include "shape/core/status_macros.h"
#include "shape/core/tensor_shape.h"
#include "shape/graph/signature_listing.h"
#include "shape/load.h"

struct tshape_param {
  std::string name;
  std::string tensor;
  tshape_spec spec;
  std::vector<tshape_param> parts;
};

struct tshape_signature {
  std::string key;
  std::vector<std::string> tags;
  std::vector<tshape_param> inputs;
  std::vector<tshape_param> outputs;
};

struct tshape_signatures {
  std::vector<tshape_signature> all;
};

using tshape::c::CountOf;
using tshape::c::Create;
using tshape::c::ItemOf;
using tshape::c::TextOf;

namespace {

absl::StatusOr<std::vector<tshape_param>> ToParams(
    const std::vector<tshape::ListedValue>& values) {
  std::vector<tshape_param> params;
  for (const tshape::ListedValue& value : values) {
    tshape_param& param = params.emplace_back(tshape_param{
        value.key, value.parts.empty() ? value.name : "", {value.dtype}});
    if (value.shape) {
      TSHAPE_ASSIGN_OR_RETURN(param.spec.shape.shape,
                              tshape::PartialShape::Create(*value.shape));
    }
    TSHAPE_ASSIGN_OR_RETURN(param.parts, ToParams(value.parts));
  }
  return params;
}

absl::StatusOr<tshape_signatures> ToSignatures(
    const absl::StatusOr<tshape::SignatureListing>& listing) {
  if (!listing.ok()) return listing.status();
  tshape_signatures signatures;
  for (const tshape::ListedTagSet& tag_set : listing->tag_sets) {
    for (const tshape::ListedSignature& listed : tag_set.signatures) {
      tshape_signature& signature = signatures.all.emplace_back(
          tshape_signature{listed.key, tag_set.tags});
      TSHAPE_ASSIGN_OR_RETURN(signature.inputs, ToParams(listed.inputs));
      TSHAPE_ASSIGN_OR_RETURN(signature.outputs, ToParams(listed.outputs));
    }
  }
  return signatures;
}

}  // namespace

tshape_signatures* tshape_signatures_load(const char* path,
                                          tshape_status* status) {
  return Create<tshape_signatures>(
      status, [&]() -> absl::StatusOr<tshape_signatures> {
        TSHAPE_REQUIRE_ARGUMENT(path);
        return ToSignatures(tshape::LoadSignatures(path));
      });
}

tshape_signatures* tshape_signatures_read(const void* data, size_t size,
                                          tshape_status* status) {
  return Create<tshape_signatures>(
      status, [&]() -> absl::StatusOr<tshape_signatures> {
        TSHAPE_REQUIRE_ARGUMENT(data);
        return ToSignatures(
            tshape::ReadSignatures(tshape::c::BytesOf(data, size)));
      });
}

void tshape_signatures_delete(tshape_signatures* signatures) {
  delete signatures;
}

size_t tshape_signatures_count(const tshape_signatures* signatures) {
  return CountOf(signatures, &tshape_signatures::all);
}

const tshape_signature* tshape_signatures_at(
    const tshape_signatures* signatures, size_t index) {
  return ItemOf(signatures, &tshape_signatures::all, index);
}

const char* tshape_signature_key(const tshape_signature* signature) {
  return TextOf(signature, &tshape_signature::key);
}

size_t tshape_signature_tag_count(const tshape_signature* signature) {
  return CountOf(signature, &tshape_signature::tags);
}

const char* tshape_signature_tag(const tshape_signature* signature,
                                 size_t index) {
  return TextOf(ItemOf(signature, &tshape_signature::tags, index));
}

size_t tshape_signature_input_count(const tshape_signature* signature) {
  return CountOf(signature, &tshape_signature::inputs);
}

const tshape_param* tshape_signature_input(const tshape_signature* signature,
                                           size_t index) {
  return ItemOf(signature, &tshape_signature::inputs, index);
}

size_t tshape_signature_output_count(const tshape_signature* signature) {
  return CountOf(signature, &tshape_signature::outputs);
}

const tshape_param* tshape_signature_output(const tshape_signature* signature,
                                            size_t index) {
  return ItemOf(signature, &tshape_signature::outputs, index);
}

const char* tshape_param_name(const tshape_param* param) {
  return TextOf(param, &tshape_param::name);
}

const char* tshape_param_tensor(const tshape_param* param) {
  return TextOf(param, &tshape_param::tensor);
}

const tshape_spec* tshape_param_spec(const tshape_param* param) {
  return param == nullptr ? nullptr : &param->spec;
}

size_t tshape_param_part_count(const tshape_param* param) {
  return CountOf(param, &tshape_param::parts);
}

const tshape_param* tshape_param_part(const tshape_param* param, size_t index) {
  return ItemOf(param, &tshape_param::parts, index);
}
