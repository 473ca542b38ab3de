// Runs a command, without its output, and prints the most private memory that
// it had at any time, in bytes:
//
//   private_memory PROGRAM [ARGUMENT]...
//
// That is its resident anonymous memory: heap, stacks and copied pages. Linux
// keeps a peak only of a sum that includes the pages shared with the file
// cache. So this traces the command, and looks at each system call, since only
// those give memory back.

#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <string>

namespace {

// What PTRACE_O_TRACESYSGOOD reports for a system call.
constexpr int kSystemCall = SIGTRAP | 0x80;

int64_t PrivateBytes(pid_t thread) {
  std::ifstream status("/proc/" + std::to_string(thread) + "/status");
  for (std::string word; status >> word && word != "RssAnon:";) {
  }
  int64_t kilobytes = 0;
  status >> kilobytes;
  return kilobytes * 1024;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const pid_t child = fork();
  if (child == 0) {
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0)
      execv(argv[1], argv + 1);
    std::perror(argv[1]);
    _exit(1);
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || !WIFSTOPPED(status)) return 1;
  ptrace(PTRACE_SETOPTIONS, child, nullptr,
         PTRACE_O_EXITKILL | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC |
             PTRACE_O_TRACESYSGOOD);
  int64_t peak = 0;
  for (pid_t thread = child; thread != child || WIFSTOPPED(status);
       thread = waitpid(-1, &status, __WALL)) {
    if (thread < 0) return 1;
    if (!WIFSTOPPED(status)) continue;
    const int signal = WSTOPSIG(status);
    if (signal == kSystemCall) peak = std::max(peak, PrivateBytes(thread));
    const bool is_from_tracing =
        signal == kSystemCall || signal == SIGTRAP || signal == SIGSTOP;
    ptrace(PTRACE_SYSCALL, thread, nullptr, is_from_tracing ? 0 : signal);
  }
  std::printf("%ld\n", peak);
  return status == 0 ? 0 : 1;
}
