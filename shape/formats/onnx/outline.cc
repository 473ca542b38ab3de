#include "shape/formats/onnx/outline.h"

#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/core/status_macros.h"
#include "shape/formats/onnx/encode.h"
#include "shape/formats/onnx/fields.h"
#include "shape/formats/onnx/model_file.h"
#include "shape/formats/onnx/operator_names.h"

namespace tshape::onnx {
namespace {

class OutlineReader {
 public:
  OutlineReader(Splicer& splicer, Outline& outline)
      : splicer_(splicer), outline_(outline) {}

  absl::Status Read() {
    for (const Place graph :
         FindFields(splicer_, Place::kFile, model_proto::kGraph))
      AddBody(graph, /*owner=*/nullptr);
    for (const Place place :
         FindFields(splicer_, Place::kFile, model_proto::kFunction)) {
      Body& function = AddBody(place, /*owner=*/nullptr);
      function.is_function = true;
      outline_.functions.push_back(&function);
      functions_[{
          PlainDomain(LastPayload(function.bytes, function_proto::kDomain)),
          LastPayload(function.bytes, function_proto::kName),
          LastPayload(function.bytes, function_proto::kOverload)}] = &function;
    }
    TSHAPE_RETURN_IF_ERROR(ReadNodes(outline_.main(), 0));
    for (Body* function : outline_.functions)
      TSHAPE_RETURN_IF_ERROR(ReadNodes(*function, 0));
    return absl::OkStatus();
  }

 private:
  Body& AddBody(Place place, FileNode* owner) {
    Body& body = outline_.bodies.emplace_back(
        Body{.place = place, .bytes = splicer_.Wire(place), .owner = owner});
    body.root = owner == nullptr ? &body : owner->body->root;
    return body;
  }

  absl::Status ReadNodes(Body& body, int depth) {
    if (depth > limits::kNesting) {
      return absl::FailedPreconditionError(absl::StrCat(
          "subgraphs are nested past the limit of ", limits::kNesting));
    }
    for (const Place place : FindFields(
             splicer_, body.place,
             body.is_function ? function_proto::kNode : graph_proto::kNode)) {
      FileNode& node = outline_.nodes.emplace_back(
          FileNode{place, splicer_.Wire(place), &body});
      body.nodes.push_back(&node);
      TSHAPE_RETURN_IF_ERROR(ReadNode(node));
      for (Body* subgraph : node.subgraphs)
        TSHAPE_RETURN_IF_ERROR(ReadNodes(*subgraph, depth + 1));
    }
    return absl::OkStatus();
  }

  absl::Status ReadNode(FileNode& node) {
    absl::string_view overload;
    bool has_subgraph = false;
    const absl::Status status =
        ReadFields(node.bytes, "node", [&](Tag tag, absl::string_view payload) {
          if (tag == node_proto::kInput) node.inputs.push_back(payload);
          if (tag == node_proto::kOpType) node.op_type = payload;
          if (tag == node_proto::kDomain) node.domain = PlainDomain(payload);
          if (tag == node_proto::kOverload) overload = payload;
          if (tag != node_proto::kAttribute) return;
          for (const Tag graphs : kGraphTags)
            has_subgraph |= !LastPayload(payload, graphs).empty();
        });
    // The reader has not seen what the main graph does not reach.
    if (!status.ok()) return absl::FailedPreconditionError(status.message());
    if (!functions_.empty() && !IsStandard(node.domain, node.op_type)) {
      const auto found = functions_.find({node.domain, node.op_type, overload});
      if (found != functions_.end()) {
        node.callee = found->second;
        node.callee->callers.push_back(&node);
      }
    }
    if (!has_subgraph) return absl::OkStatus();
    for (const Place attribute :
         FindFields(splicer_, node.place, node_proto::kAttribute)) {
      for (const Tag graphs : kGraphTags) {
        for (const Place graph : FindFields(splicer_, attribute, graphs))
          node.subgraphs.push_back(&AddBody(graph, &node));
      }
    }
    return absl::OkStatus();
  }

  static constexpr Tag kGraphTags[] = {attribute_proto::kGraph,
                                       attribute_proto::kGraphs};

  Splicer& splicer_;
  Outline& outline_;
  // By domain, name and overload.
  HashMap<std::tuple<absl::string_view, absl::string_view, absl::string_view>,
          Body*>
      functions_;
};

}  // namespace

absl::Status ReadOutline(Splicer& splicer, Outline& outline) {
  return OutlineReader(splicer, outline).Read();
}

std::vector<absl::string_view> OutputNames(const Body& body) {
  if (body.is_function) return Payloads(body.bytes, function_proto::kOutput);
  std::vector<absl::string_view> names =
      Payloads(body.bytes, graph_proto::kOutput);
  for (absl::string_view& name : names)
    name = NameIn(graph_proto::kOutput, name);
  return names;
}

absl::string_view NameIn(Tag tag, absl::string_view bytes) {
  if (tag == graph_proto::kSparseInitializer) {
    return LastPayload(LastPayload(bytes, sparse_proto::kValues),
                       tensor_proto::kName);
  }
  return LastPayload(bytes, tag == graph_proto::kInitializer
                                ? tensor_proto::kName
                                : value_info_proto::kName);
}

}  // namespace tshape::onnx
