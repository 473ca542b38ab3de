// Runs a command several times, without its output, and prints for each run its
// wall and CPU time in seconds:
//
//   process_timer RUNS PROGRAM [ARGUMENT]...

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace {

double Seconds(timeval time) { return time.tv_sec + (time.tv_usec / 1e6); }

bool Measure(char** command, const posix_spawn_file_actions_t& actions) {
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = 0;
  rusage usage{};
  if (posix_spawn(&child, *command, &actions, nullptr, command, environ) != 0 ||
      wait4(child, &status, 0, &usage) != child || status != 0) {
    return false;
  }
  const std::chrono::duration<double> wall =
      std::chrono::steady_clock::now() - start;
  std::printf("%.9f %.6f\n", wall.count(),
              Seconds(usage.ru_utime) + Seconds(usage.ru_stime));
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  for (auto runs = std::strtol(argv[1], nullptr, 10); runs > 0; --runs) {
    if (!Measure(argv + 2, actions)) return 1;
  }
}
