#include "shape/formats/foreign.h"

#include <string>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"

namespace tshape {
namespace {

using std::string_literals::operator""s;

TEST(ForeignTest, SaysWhatAFileIs) {
  const std::string zip = "PK\3\4";
  const std::string far(100000, 'x');
  const struct {
    std::string bytes;
    absl::string_view what;
    absl::string_view path = "model.pb";
  } rows[] = {
      {"", "empty"},
      {"\xEF\xBB\xBF\r\n", "empty"},
      {"version https://git-lfs.github.com/spec/v1\noid", "git lfs pull"},
      {"\x89HDF\r\n\x1a\n", "HDF5"},
      {zip + far + "model.weights.h5", ".keras"},
      {zip + "archive/data.pkl" + far, "PyTorch"},
      {"\0\0"s + zip + "hand_detector.tflite", ".task"},
      {zip + "notes.txt", "a zip archive"},
      {"\x1f\x8b\x08", "gzip"},
      {"model/" + std::string(251, '\0') + "ustar", "tar"},
      {"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9", "PyTorch"},
      {"\x80\x04K\x01.", "pickle"},
      {"\x38\x01\0\0\0\0\0\0{\"w\":"s, "safetensors"},
      {"GGUF\3", "GGUF"},
      {"\x08\x07\x12\x07pytorch", "ONNX"},
      {"HloModule jit_f, entry_computation_layout={}", "HLO text"},
      {std::string("\x40\0\0\0..ML\xefR", 10), "corrupt export of JAX"},
      {"<\n  ir_version: 10,", "ONNX's own text"},
      {"{\"irVersion\": \"10\"", "ONNX as JSON"},
      {"\x83\xaf\x70\xd1\x0d\x88\x4a\x3f", "chunked"},
      {far + "\x57\xfb\x80\x8b\x24\x75\x47\xdb", "checkpoint's index"},
      {"model_checkpoint_path: \"ckpt-1\"", "list of TensorFlow checkpoints"},
      {"\1\2\3", "checkpoint's data", "v/variables.data-00000-of-00001"},
      {"\1\2\3", "not a GraphDef", "x.data-0/model"},
      {"{\"format\": 1, \"modelTopology\": {}}", "TensorFlow.js"},
      {"{\"class_name\": \"Sequential\"}", "Keras configuration"},
      {"\n\n<!DOCTYPE html>", "web page"},
      {"<html><head>", "web page"},
      {"<?xml version='1.0'?><Error>", "server's error"},
      {"\xFF\xFEn\0"s, "UTF-16"},
      {"\0n\0o\0d\0e\0 \0{\0\n\0 "s, "UTF-16"},
      {"\x08\x01\x12\xff", "truncated"},
      {"\x1c\0\0\0TF"s, "TFL3", "a.tflite"},
      {"hello", "not a GraphDef"},
      {"// " + far + "\nhello", "not a GraphDef"},
  };
  for (const auto& row : rows) {
    const absl::Status status = ExplainForeignFile(row.bytes, row.path);
    EXPECT_TRUE(absl::StrContains(status.message(), row.what))
        << row.what << ": " << status;
  }
}

}  // namespace
}  // namespace tshape
