// Prints how many traces a file holds.

#include <hooke/recording/files.hpp>
#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::cout << hooke::recording::open_dataset(argv[1]).traces.size() << '\n';
}
