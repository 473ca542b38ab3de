#include "shape/report/inference_json.h"

#include <cmath>
#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

#include "shape/core/data_type.h"
#include "shape/infer/element.h"
#include "shape/infer/findings.h"
#include "shape/infer/inference.h"
#include "shape/infer/shape.h"
#include "shape/infer/value.h"
#include "shape/report/diagnosis.h"
#include "shape/report/formulas.h"
#include "shape/report/json_writer.h"
#include "shape/report/phrases.h"
#include "shape/report/tensor_filter.h"
#include "shape/symbolic/dim.h"
#include "shape/symbolic/expr.h"

namespace tshape {
namespace {

// A prime, since sizes are often multiples of a power of 2.
constexpr size_t kRecentTypes = 61;

class JsonReport {
 public:
  JsonReport(const Inference& inference, std::ostream& out,
             const Diagnosis* diagnosis)
      : inference_(inference),
        diagnosis_(diagnosis),
        json_(out),
        formulas_(*inference.facts) {}

  void Write(const TensorFilter& filter) {
    recent_.resize(kRecentTypes);
    WriteAround([&](JsonWriter&, Formulas&) {
      json_.Field("tensors").StartArray();
      inference_.ForEachTensor([&](const TensorInfo& tensor) {
        if (filter.Chooses(tensor)) json_.Object([&] { WriteFields(tensor); });
      });
      json_.EndArray();
    });
  }

  void WriteAround(JsonBody body) {
    const Findings& findings = inference_.findings;
    const auto fields = [this](const auto& item) { WriteFields(item); };
    json_.Object([&] {
      json_.Field("format").Text(inference_.graph->format);
      json_.Field("signature").OptionalName(inference_.graph->signature);
      json_.Field("complete").Bool(findings.complete);
      json_.Field("inputs").Objects(inference_.inputs, fields);
      json_.Field("outputs").Objects(inference_.outputs, fields);
      body(json_, formulas_);
      json_.Field("constraints").Objects(findings.constraints, fields);
      json_.Field("gaps").Objects(findings.gaps, fields);
      json_.Field("taken_as_equal")
          .Array(inference_.taken_as_equal, [this](Dim dim) { WriteDim(dim); });
      json_.Field("symbols").Objects(formulas_.Symbols(), fields);
      json_.Field("diagnostics").Objects(findings.diagnostics, fields);
      if (diagnosis_ != nullptr) WriteNearest(diagnosis_->sizes.sizes, json_);
    });
  }

  void WriteOutputs() {
    json_.Object([&] {
      json_.Field("outputs").Objects(
          inference_.outputs, [this](const auto& port) { WriteFields(port); });
    });
  }

 private:
  struct Recent {
    DataType dtype = DataType::kUnknown;
    Value::State state = Value::State::kLive;
    Shape shape;
    std::string text;
  };

  void WriteDim(Dim dim) { formulas_.Write(dim, json_); }

  void WriteElement(Dim element, DataType dtype) {
    if (element.is_constant() && IsFloat(dtype)) {
      const double number = *AsFloat(element);
      std::isfinite(number) ? json_.Double(number) : json_.Null();
    } else if (element.is_constant() && dtype == DataType::kBool) {
      json_.Bool(element != 0);
    } else {
      WriteDim(IntegerIn(element));
    }
  }

  void WriteType(DataType dtype, const Shape& shape, Value::State state) {
    json_.Field("dtype").Type(dtype);
    formulas_.Write(shape, json_.Field("shape"));
    if (state != Value::State::kLive)
      json_.Field("state").Plain(StateName(state));
  }

  void WriteFields(const PortInfo& port) {
    json_.Field("name").Name(port.name);
    WriteType(port.dtype, port.shape,
              inference_.entry->values[port.tensor].state);
    if (port.elements.empty()) return;
    json_.Field("value").Array(
        port.elements, [&](Dim element) { WriteElement(element, port.dtype); });
  }

  void WriteFields(const TensorInfo& tensor) {
    json_.Field("id").Name(tensor.id);
    if (!tensor.name.empty()) json_.Field("name").Name(tensor.name);
    json_.Field("op").OptionalName(tensor.op);
    json_.RepeatedFields(TextOfType(tensor), [&] {
      WriteType(tensor.dtype, tensor.shape, tensor.state);
    });
  }

  // Empty unless a recent tensor had the same type and shape.
  std::string& TextOfType(const TensorInfo& tensor) {
    size_t hash = static_cast<size_t>(tensor.dtype);
    for (const Dim size : tensor.shape)
      hash = 31 * hash + (size.is_formula() ? size.expr().hash : size.value());
    Recent& recent = recent_[hash % kRecentTypes];
    if (recent.dtype != tensor.dtype || recent.state != tensor.state ||
        recent.shape != tensor.shape) {
      recent.dtype = tensor.dtype;
      recent.state = tensor.state;
      recent.shape = tensor.shape;
      recent.text.clear();
    }
    return recent.text;
  }

  void WriteFields(const Constraint& constraint) {
    WriteConstraintFields(constraint, json_, formulas_);
  }

  void WriteFields(const Gap& gap) {
    json_.Field("node").OptionalName(gap.node);
    json_.Field("op").OptionalName(gap.op);
    json_.Field("of_data").Bool(gap.reason == Gap::Reason::kData);
    json_.Field("reason").Text(GapText(inference_, gap));
  }

  void WriteFields(const SymbolBounds& symbol) {
    json_.Field("name").Plain(symbol.name);
    json_.Field("kind").Plain(symbol.is_input ? "input" : "data");
    json_.Field("min");
    WriteDim(symbol.min);
    json_.Field("max");
    WriteDim(symbol.max);
  }

  void WriteFields(const Diagnostic& diagnostic) {
    WriteDiagnosticFields(diagnostic, json_);
    if (diagnosis_ != nullptr && diagnostic.severity == Severity::kError)
      WriteCause(*diagnosis_, diagnostic.node, json_, formulas_);
  }

  const Inference& inference_;
  const Diagnosis* diagnosis_;
  JsonWriter json_;
  Formulas formulas_;
  std::vector<Recent> recent_;
};

}  // namespace

void WriteJson(const Inference& inference, std::ostream& out,
               const TensorFilter& filter, const Diagnosis* diagnosis) {
  JsonReport(inference, out, diagnosis).Write(filter);
}

void WriteJsonAround(const Inference& inference, std::ostream& out,
                     JsonBody body, const Diagnosis* diagnosis) {
  JsonReport(inference, out, diagnosis).WriteAround(body);
}

void WriteConstraintFields(const Constraint& constraint, JsonWriter& json,
                           Formulas& formulas) {
  json.Field("expr").Plain(formulas.Print(constraint.condition));
  json.Field("node").OptionalName(constraint.node);
}

void WriteOutputsJson(const Inference& inference, std::ostream& out) {
  JsonReport(inference, out, nullptr).WriteOutputs();
}

void WriteDiagnosticFields(const Diagnostic& diagnostic, JsonWriter& json) {
  json.Field("severity")
      .Plain(diagnostic.severity == Severity::kError ? "error" : "warning");
  json.Field("node").OptionalName(diagnostic.node);
  json.Field("op").OptionalName(diagnostic.op);
  json.Field("message").Text(diagnostic.message);
}

}  // namespace tshape
