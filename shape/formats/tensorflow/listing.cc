#include "shape/formats/tensorflow/listing.h"

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/core/status_macros.h"
#include "shape/formats/tensorflow/model_file.h"
#include "shape/formats/tensorflow/object_graph.h"
#include "shape/formats/tensorflow/signature_def.h"
#include "shape/graph/signature_listing.h"

namespace tshape::tensorflow {

absl::StatusOr<SignatureListing> ListSignatures(absl::string_view bytes) {
  TSHAPE_ASSIGN_OR_RETURN(const ModelFile file, ModelFile::Open(bytes));
  SignatureListing listing{.format = std::string(file.format)};
  for (const MetaGraph& meta : file.meta_graphs) {
    ListedTagSet& tag_set = listing.tag_sets.emplace_back();
    for (const absl::string_view tag : meta.tags)
      tag_set.tags.emplace_back(tag);
    for (const NamedSignature& signature : meta.signatures) {
      TSHAPE_ASSIGN_OR_RETURN(tag_set.signatures.emplace_back(),
                              ReadSignature(signature));
    }
    TSHAPE_ASSIGN_OR_RETURN(tag_set.functions,
                            ListFunctions(meta.object_graph));
  }
  return listing;
}

}  // namespace tshape::tensorflow
