#include "common/signal_cleanup.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <system_error>

namespace common {
namespace {

/// Static storage, because the handler may run on any thread at any moment and cannot lock.
struct Slot {
  std::atomic<bool> taken = false;
  std::atomic<bool> armed = false;
  std::array<char, PATH_MAX> path{};
};
std::array<Slot, 64> slots;

void remove_files_and_die(int number) {
  for (const Slot& slot : slots) {
    if (slot.armed) unlink(slot.path.data());
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void install_handlers() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ, SIGABRT}) {
    struct sigaction action{};
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = remove_files_and_die;
    action.sa_flags = 0;
    sigfillset(&action.sa_mask);
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

RemoveOnSignal::RemoveOnSignal(const std::string& path) {
  if (path.size() >= PATH_MAX) throw std::system_error(ENAMETOOLONG, std::generic_category());
  while (slots[slot_].taken.exchange(true)) {
    if (++slot_ == slots.size()) throw std::system_error(EMFILE, std::generic_category());
  }
  Slot& slot = slots[slot_];
  slot.path[path.copy(slot.path.data(), path.size())] = '\0';
  slot.armed = true;
  install_handlers();
}

RemoveOnSignal::~RemoveOnSignal() {
  slots[slot_].armed = false;
  slots[slot_].taken = false;
}

}  // namespace common
