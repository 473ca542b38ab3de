// Writes a target's seeds, text and binary, into a fuzzer's corpus folder.

#include <fstream>
#include <iostream>
#include <string>

#include "fuzz/seeds.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: write_seeds TARGET FOLDER\n";
    return 2;
  }
  const auto seeds = tshape::fuzz::LoadSeeds(argv[1]);
  if (!seeds.ok()) {
    std::cerr << seeds.status() << "\n";
    return 2;
  }
  for (const auto& [name, bytes] : *seeds) {
    const std::string path = std::string(argv[2]) + "/" + name;
    if (std::ofstream(path, std::ios::binary) << bytes << std::flush) continue;
    std::cerr << "cannot write " << path << "\n";
    return 2;
  }
}
