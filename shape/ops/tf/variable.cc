// Variables, as resources and as references, and locks.

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "shape/core/data_type.h"
#include "shape/formats/tensorflow/dialect.h"
#include "shape/graph/op_traits.h"
#include "shape/infer/context.h"
#include "shape/infer/registry.h"
#include "shape/infer/resource.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/ops/costing.h"
#include "shape/ops/tf/operands.h"
#include "shape/rules/reshape.h"
#include "shape/symbolic/dim.h"

namespace tshape::tf_ops {
namespace {

// The shared name that TensorFlow takes to mean "a new resource each time".
constexpr absl::string_view kAnonymous = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

Value Declare(Context& c, absl::string_view container, absl::string_view name,
              const Shape& shape) {
  const Value handle =
      c.Handle(name.empty() || name == kAnonymous
                   ? ""
                   : absl::StrCat("variable ", container, "/", name));
  c.Store(handle, 0, c.Make(DataType::kUnknown, shape));
  return handle;
}

Value Declare(Context& c) {
  return Declare(c, c.String("container", ""), c.String("shared_name", ""),
                 c.ShapeAttribute("shape"));
}

void DeclareAll(Context& c) {
  const auto containers = c.List<absl::string_view>("containers");
  const auto names = c.List<absl::string_view>("shared_names");
  const std::vector<Shape> shapes = c.ShapeList("shapes");
  if (!c.Require(
          containers.size() == shapes.size() && names.size() == shapes.size(),
          "the attributes differ in length"))
    return;
  for (int port = 0; port < shapes.size(); ++port)
    c.Set(port, Declare(c, containers[port], names[port], shapes[port]));
}

Shape ContentOf(Context& c, int index) {
  return c.Load(c.input(index)).shape();
}

// A reference is the variable's tensor, and still leads to the variable.
void SetReference(Context& c, const Value& handle, const Shape& shape) {
  Value reference = c.Make(DataType::kUnknown, shape);
  reference.contents = handle.contents;
  c.Set(0, reference);
}

void Reference(Context& c) {
  const Value handle = Declare(c);
  if (c.output_dtype(0) == DataType::kString) MarkAsVariable(c, handle);
  SetReference(c, handle, c.Load(handle).shape());
}

// An initialiser or a saver that does not run changes nothing.
void Overwrite(Context& c) {
  if (!c.is_idle())
    c.Store(c.input(0), 0, c.Make(DataType::kUnknown, c.input(1).shape()));
}

// A handle that is put in a variable may be used where inference cannot follow.
void LoseAssignedHandle(Context& c) {
  if (!c.is_idle()) Escape(UnlessVariable(c, c.input(1)));
}

void AssignReference(Context& c) {
  LoseAssignedHandle(c);
  if (c.Bool("validate_shape")) {
    return SetReference(c, c.input(0),
                        c.Merge(c.input(0).shape(), c.input(1).shape(),
                                "the variable and the value"));
  }
  Overwrite(c);
  // Whoever reads the reference may do so after another such assignment.
  constexpr int kResized = 1;
  Value seen = c.Make(DataType::kUnknown, c.input(1).shape());
  if (c.input(0).contents != nullptr && !c.is_idle()) {
    c.Store(c.input(0), kResized, seen);
    seen = c.Join(seen, c.Load(c.input(0), kResized));
  }
  SetReference(c, c.input(0), seen.shape());
}

void AssignResource(Context& c) {
  LoseAssignedHandle(c);
  // The first assignment creates the variable, and is never checked.
  // The importer does compare each with the declaration.
  const Shape content = ContentOf(c, 0);
  if (content != c.input(1).shape() ||
      (c.Bool("validate_shape") && !content.is_constant()))
    c.MarkIncomplete();
  Overwrite(c);
}

void UpdateReference(Context& c) {
  SetReference(c, c.input(0),
               c.Merge(c.input(0).shape(), c.input(1).shape(),
                       "the variable and the update"));
}

void UpdateResource(Context& c) {
  const Shape content = ContentOf(c, 0);
  if (!IsDefined(content)) c.MarkIncomplete();
  c.Merge(content, c.input(1).shape(), "the variable and the update");
}

void Read(Context& c) {
  for (int port = 0; port < c.output_count(); ++port)
    c.Set(port, ContentOf(c, port));
}

void ShapeOfContent(Context& c) {
  c.Set(0, rules::ShapeOf(c, c.Load(c.input(0))));
}

void SelectReference(Context& c) {
  c.In(0, 0);
  Value any = Value::Absent();
  for (int index = 1; index < c.input_count(); ++index)
    any = c.Join(any, c.input(index));
  c.Set(0, any);
}

constexpr OpRow kOps[] = {
    {"VarHandleOp", [](Context& c) { c.Set(0, Declare(c)); }, Checks::kAll,
     Storage::kVariable},
    {"_VarHandlesOp", DeclareAll, Checks::kAll, Storage::kVariable},
    {"ReadVariableOp", Read, Checks::kAll, Storage::kView},
    {"_ReadVariablesOp", Read, Checks::kAll, Storage::kViewEach},
    {"AssignVariableOp", AssignResource, Checks::kAll},
    {"AssignAddVariableOp AssignSubVariableOp", UpdateResource, Checks::kAll},
    {"VariableShape", ShapeOfContent, Checks::kAll, &kReadsOnlyShapes},
    {"ResourceCountUpTo",
     [](Context& c) { c.Set(0, c.WithRank(ContentOf(c, 0), 0)); }},
    {"DisableCopyOnRead DestroyResourceOp ConsumeMutexLock", "->",
     Checks::kAll},
    {"VarIsInitializedOp IsVariableInitialized MutexV2 MutexLock", "-> []",
     Checks::kAll},

    {"Variable VariableV2", Reference, Checks::kAll, Storage::kVariable},
    {"TemporaryVariable", Reference, Checks::kAll},
    {"Assign", AssignReference, Checks::kAll, Storage::kView},
    {"AssignAdd AssignSub", UpdateReference, Checks::kAll, Storage::kView},
    {"CountUpTo", "[] -> []"},
    {"DestroyTemporaryVariable", "s -> s"},
    {"RefSelect", SelectReference},
};

}  // namespace

void VariableOps(TableSink add) { add(kTensorFlowDialect, kOps); }

}  // namespace tshape::tf_ops
