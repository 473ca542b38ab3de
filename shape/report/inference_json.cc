#include "shape/report/inference_json.h"

#include "shape/report/json_writer.h"
#include "shape/symbolic/print.h"

namespace tshape {

void WriteJson(const Inference& inference, std::ostream& out) {
  JsonWriter json(out);
  Printer printer;
  const auto write_type = [&](DataType dtype, const Shape& shape) {
    json.Field("dtype").Type(dtype);
    json.Field("shape");
    if (!shape.ranked()) return void(json.Null());
    json.Array(shape, [&](Dim dim) {
      if (dim.is_formula()) return json.Text(printer.Print(dim));
      dim.is_constant() ? json.Int64(dim.value()) : json.Null();
    });
  };
  const auto write_port = [&](const PortInfo& port) {
    json.Field("name").Name(port.name);
    write_type(port.dtype, port.shape);
  };
  json.Object([&] {
    json.Field("format").Text(inference.graph->format);
    json.Field("complete").Bool(inference.findings.complete);
    json.Field("inputs").Objects(inference.inputs, write_port);
    json.Field("outputs").Objects(inference.outputs, write_port);
    json.Field("tensors").StartArray();
    inference.ForEachTensor([&](const TensorInfo& tensor) {
      json.Object([&] {
        json.Field("id").Name(tensor.id);
        json.Field("op").Name(tensor.op);
        write_type(tensor.dtype, tensor.shape);
      });
    });
    json.EndArray();
    json.Field("constraints")
        .Objects(inference.findings.constraints, [&](const Constraint& c) {
          json.Field("expr").Text(printer.Print(c.condition));
          json.Field("node").Name(c.node);
        });
    json.Field("diagnostics")
        .Objects(inference.findings.diagnostics, [&](const Diagnostic& d) {
          json.Field("severity")
              .Text(d.severity == Severity::kError ? "error" : "warning");
          json.Field("node").Name(d.node);
          json.Field("op").Name(d.op);
          json.Field("message").Text(d.message);
        });
  });
}

}  // namespace tshape
