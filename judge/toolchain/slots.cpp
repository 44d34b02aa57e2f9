#include "judge/toolchain/slots.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <thread>
#include <utility>

#include "judge/core/error.hpp"
#include "sandbox/common/system.hpp"

namespace gavel {
namespace {

constexpr int most_slots = 256;

/// The CPUs that we may use, grouped by physical core. Threads of one core slow each other down, which would show as
/// CPU time.
std::vector<std::vector<int>> usable_cores() {
    cpu_set_t allowed{};
    ::sched_getaffinity(0, sizeof allowed, &allowed);
    std::map<std::string, std::vector<int>> by_siblings;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (!CPU_ISSET(cpu, &allowed)) continue;
        const auto siblings =
            sandbox::read_text(fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu));
        by_siblings[siblings.value_or(std::to_string(cpu))].push_back(cpu);
    }
    std::vector<std::vector<int>> cores;
    cores.reserve(by_siblings.size());
    for (auto& [siblings, cpus] : by_siblings) cores.push_back(std::move(cpus));
    if (cores.empty()) cores.push_back({-1});
    // Starting with the one that we are on, two Gavel processes tend not to pick the same.
    const auto is_ours = [](const std::vector<int>& cpus) { return std::ranges::count(cpus, ::sched_getcpu()) > 0; };
    std::rotate(cores.begin(), std::ranges::find_if(cores, is_ours), cores.end());
    return cores;
}

}  // namespace

Ticket::Ticket(Priority priority) : priority(priority) {
    static std::atomic<std::uint64_t> issued;
    number = ++issued;
}

int Slots::available_cores() {
    static const int count = std::min(static_cast<int>(usable_cores().size()), most_slots);
    return count;
}

Slots::Slots(const Cache& cache, int count) {
    if (count < 1 || count > most_slots) {
        throw InputError(fmt::format("--slots is {}; choose 1 to {}, at best one for each core", count, most_slots));
    }
    const auto cores = usable_cores();
    for (int index = 0; index < count; ++index) {
        const std::vector<int>& cpus = cores[index % cores.size()];
        slots_.push_back(std::make_unique<Slot>(cache, cpus[index / cores.size() % cpus.size()]));
        free_.insert(free_.begin(), slots_.back().get());
    }
}

int Slots::busy() const {
    const std::scoped_lock lock(mutex_);
    return count() - static_cast<int>(free_.size());
}

Slot* Slots::take(std::unique_lock<std::mutex>& lock, Ticket ticket, const std::stop_token& give_up) {
    const auto place = waiting_.insert(ticket);
    const bool is_our_turn = changed_.wait(lock, give_up, [&] { return !free_.empty() && waiting_.begin() == place; });
    waiting_.erase(place);
    changed_.notify_all();
    if (!is_our_turn) return nullptr;
    Slot* slot = free_.back();
    free_.pop_back();
    return slot;
}

Slots::Lease::Lease(Slots& slots, Ticket ticket, std::stop_token give_up)
    : slots_(slots), ticket_(ticket), give_up_(std::move(give_up)) {
    std::unique_lock lock(slots_.mutex_);
    slot_ = slots_.take(lock, ticket_, give_up_);
}

Slots::Lease::Lease(Lease&& other, std::stop_token give_up) noexcept
    : slots_(other.slots_),
      ticket_(other.ticket_),
      give_up_(std::move(give_up)),
      slot_(std::exchange(other.slot_, nullptr)) {}

Slots::Lease::~Lease() {
    if (slot_ == nullptr) return;
    const std::scoped_lock lock(slots_.mutex_);
    slots_.free_.push_back(slot_);
    slots_.changed_.notify_all();
}

void Slots::Lease::yield() {
    std::unique_lock lock(slots_.mutex_);
    if (slot_ == nullptr || slots_.waiting_.empty() || *slots_.waiting_.begin() >= ticket_) return;
    slots_.free_.push_back(slot_);
    slots_.changed_.notify_all();
    slot_ = slots_.take(lock, ticket_, give_up_);
}

void Slots::for_each(std::size_t count, Ticket ticket, const std::function<void(Slot&, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::stop_source all_started;
    std::mutex failure_mutex;
    std::size_t failed_index = count;
    std::exception_ptr failure;
    const auto take_turns = [&] {
        for (Lease lease(*this, ticket, all_started.get_token()); lease; lease.yield()) {
            const std::size_t index = next++;
            if (index + 1 >= count) all_started.request_stop();
            if (index >= count) return;
            try {
                work(*lease, index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failure_mutex);
                if (index < failed_index) std::tie(failed_index, failure) = std::pair(index, std::current_exception());
            }
        }
    };
    {
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min(count, slots_.size())) others.emplace_back(take_turns);
        if (count > 0) take_turns();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace gavel
