#ifndef SHAPE_TESTING_REFERENCE_PROTOS_H_
#define SHAPE_TESTING_REFERENCE_PROTOS_H_

#include <memory>
#include <string>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/descriptor.pb.h"
#include "google/protobuf/dynamic_message.h"
#include "google/protobuf/message.h"

namespace tshape {

// Our schema in libprotobuf, which is the reference for the text format.
class ReferenceProtos {
 public:
  ReferenceProtos() {
    static constexpr char kDescriptors[] =
#include "shape/schema/descriptors.inc"
        ;
    google::protobuf::FileDescriptorSet files;
    files.ParseFromArray(kDescriptors, sizeof(kDescriptors) - 1);
    for (const auto& file : files.file()) pool_.BuildFile(file);
  }

  std::unique_ptr<google::protobuf::Message> New(const std::string& type) {
    return std::unique_ptr<google::protobuf::Message>(
        factory_.GetPrototype(pool_.FindMessageTypeByName(type))->New());
  }

 private:
  google::protobuf::DescriptorPool pool_;
  google::protobuf::DynamicMessageFactory factory_{&pool_};
};

}  // namespace tshape

#endif  // SHAPE_TESTING_REFERENCE_PROTOS_H_
