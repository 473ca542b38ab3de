#include "shape/formats/mlir/shardings.h"

#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "shape/core/hash_table.h"
#include "shape/core/limits.h"
#include "shape/core/sizes.h"
#include "shape/formats/mlir/builder.h"
#include "shape/formats/mlir/syntax.h"
#include "shape/graph/attribute.h"
#include "shape/mlir_types/scanner.h"

namespace tshape::mlir {
namespace {

using Kind = Attr::Kind;

// The size of each of its axes.
using Mesh = HashMap<absl::string_view, int64_t>;
using Axes = std::vector<absl::string_view>;

// The parser leaves Shardy's attributes as text, and bytecode gives their
// fields. Each function takes either.
class ShardingReader {
 public:
  ShardingReader(Builder& builder, const Operation& operation)
      : builder_(builder), operation_(operation) {}

  std::optional<absl::Span<const DeclaredShape>> Read(absl::string_view name) {
    const Attr* manual = FindAttr(operation_.attributes, "manual_axes");
    const Attr* shardings = FindAttr(operation_.attributes, name);
    if (manual == nullptr || shardings == nullptr) return std::nullopt;
    ReadManualAxes(*manual);
    ReadShardings(*shardings);
    if (!ok_ || !builder_.ok()) return std::nullopt;
    return builder_.pool().Copy(parts_);
  }

 private:
  Scanner Scan(absl::string_view text) {
    ok_ &= builder_.Spend(operation_, std::ssize(text));
    return Scanner(ok_ ? text : "");
  }

  // `{"x", "y":(1)2, ?}`, of which only the names count.
  static Axes ScanAxes(Scanner& scanner) {
    Axes axes;
    scanner.Expect('{');
    while (!scanner.AtEnd() && scanner.Peek() != '}') {
      if (scanner.Peek() == '"') {
        axes.push_back(scanner.String());
      } else {
        scanner.Advance(1);
      }
    }
    scanner.Expect('}');
    return axes;
  }

  void ReadManualAxes(const Attr& axes) {
    for (const Attr& axis : axes.items)
      manual_.insert(axes.kind == Kind::kDictionary ? axis.name : axis.text);
    if (axes.kind != Kind::kOpaque) return;
    Scanner scanner = Scan(axes.text);
    scanner.Try("manual_axes");
    for (const absl::string_view axis : ScanAxes(scanner)) manual_.insert(axis);
    ok_ &= scanner.ok();
  }

  // `["x"=2, "y"=4], device_ids=[...]`, of which the ids may be many.
  Mesh ScanMesh(absl::string_view text) {
    Scanner scanner = Scan(text.substr(0, text.find(']')));
    Mesh mesh;
    scanner.Expect('[');
    while (scanner.Peek() == '"') {
      const absl::string_view axis = scanner.String();
      scanner.Expect('=');
      mesh[axis] = scanner.Integer();
      scanner.Try(',');
    }
    ok_ &= scanner.ok();
    return mesh;
  }

  Mesh ReadMesh(const Attr* mesh) {
    if (mesh != nullptr && mesh->kind == Kind::kSymbol)
      mesh = builder_.symbols().FindMesh(*builder_.scope().symbol, mesh->text);
    if (mesh == nullptr || !ok_) return {};
    if (mesh->kind == Kind::kOpaque) return ScanMesh(mesh->text);
    const Attr* axes = FindAttr(mesh->items, "axes");
    if (axes == nullptr || !builder_.Spend(operation_, std::ssize(axes->items)))
      return {};
    Mesh sizes;
    for (const Attr& axis : axes->items) {
      if (axis.items.size() == 2)
        sizes[axis.items[0].text] = axis.items[1].integer;
    }
    return sizes;
  }

  void ReadShardings(const Attr& shardings) {
    for (const Attr& sharding : shardings.items) ReadSharding(sharding);
    if (shardings.kind == Kind::kList) return;
    Scanner scanner = Scan(shardings.text);
    scanner.Expect('[');
    while (scanner.Peek() == '<') {
      ReadSharding({.kind = Kind::kOpaque, .text = scanner.Bracketed()});
      scanner.Try(',');
    }
    ok_ &= scanner.ok();
  }

  void ReadSharding(const Attr& sharding) {
    if (sharding.kind == Kind::kOpaque)
      return ScanSharding(Scan(sharding.text));
    const Attr* listed = FindAttr(sharding.items, "dimensions");
    ok_ &= listed != nullptr;
    if (!ok_) return;
    std::vector<Axes> dimensions;
    for (const Attr& dimension : listed->items) {
      Axes& axes = dimensions.emplace_back();
      for (const Attr& axis : dimension.items) axes.push_back(axis.text);
    }
    Add(ReadMesh(FindAttr(sharding.items, "mesh")), dimensions);
  }

  // `@mesh, [{"x"}, {}p1], replicated={"y"}`, or with `mesh<...>` first.
  void ScanSharding(Scanner scanner) {
    const Attr mesh =
        scanner.Try("mesh")
            ? Attr{.kind = Kind::kOpaque, .text = scanner.Bracketed()}
            : Attr{.kind = Kind::kSymbol,
                   .text = absl::StripPrefix(scanner.Name(), "@")};
    scanner.Expect(',');
    scanner.Expect('[');
    std::vector<Axes> dimensions;
    while (scanner.Peek() == '{') {
      dimensions.push_back(ScanAxes(scanner));
      scanner.Word();
      scanner.Try(',');
    }
    scanner.Expect(']');
    ok_ &= scanner.ok();
    Add(ReadMesh(&mesh), dimensions);
  }

  void Add(const Mesh& mesh, const std::vector<Axes>& dimensions) {
    ok_ &= dimensions.size() <= limits::kRank;
    std::vector<int64_t> parts;
    for (const Axes& axes : dimensions) {
      std::vector<int64_t> sizes;
      for (const absl::string_view axis : axes) {
        if (!manual_.contains(axis)) continue;
        const auto found = mesh.find(axis);
        ok_ &= found != mesh.end() && found->second > 0;
        if (ok_) sizes.push_back(found->second);
      }
      parts.push_back(CheckedProduct(sizes).value_or(0));
      ok_ &= parts.back() > 0;
    }
    parts_.push_back({true, builder_.pool().Copy(parts)});
  }

  Builder& builder_;
  const Operation& operation_;
  bool ok_ = true;
  HashSet<absl::string_view> manual_;
  std::vector<DeclaredShape> parts_;
};

}  // namespace

std::optional<absl::Span<const DeclaredShape>> ManualParts(
    Builder& builder, const Operation& operation, absl::string_view name) {
  return ShardingReader(builder, operation).Read(name);
}

}  // namespace tshape::mlir
