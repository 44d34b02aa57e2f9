#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "judge/toolchain/slot.hpp"

namespace gavel {

/// Who gets a free slot first. `judging` is for any submission that counts in no contest.
enum class Priority { contest, judging, trial, rejudge, preparing, background };

/// A job's place in the line for slots: by priority, then oldest first.
struct Ticket {
    explicit Ticket(Priority priority = Priority::judging);

    Priority priority;
    std::uint64_t number;

    auto operator<=>(const Ticket&) const = default;
};

/// The machine's slots, lent to one thread at a time. A thread that holds a slot must not wait for another.
class Slots {
public:
    /// The number of physical cores that this process may use.
    static int available_cores();

    Slots(const Cache& cache, int count);

    int count() const { return static_cast<int>(slots_.size()); }
    int busy() const;

    class Lease {
    public:
        /// Waits for a slot, but not after `give_up` is stopped: the lease is then empty.
        Lease(Slots& slots, Ticket ticket, std::stop_token give_up = {});
        /// Takes over the slot of `other`, so that no later job gets it in between.
        Lease(Lease&& other, std::stop_token give_up = {}) noexcept;
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease();

        explicit operator bool() const { return slot_ != nullptr; }
        Slot& operator*() const { return *slot_; }
        Slot* operator->() const { return slot_; }

        /// Lets a job that is ahead in the line go first, if one waits. The slot may be another one afterwards.
        void yield();

    private:
        Slots& slots_;
        Ticket ticket_;
        std::stop_token give_up_;
        Slot* slot_;
    };

    /// Waits for a free slot.
    Lease acquire(Ticket ticket = Ticket()) { return {*this, ticket}; }

    /// Calls `work(slot, index)` for each index below `count`, in rising order, on all slots that it can get. After an
    /// exception no more are started, and that of the lowest index is rethrown.
    void for_each(std::size_t count, Ticket ticket, const std::function<void(Slot&, std::size_t)>& work);

private:
    Slot* take(std::unique_lock<std::mutex>& lock, Ticket ticket, const std::stop_token& give_up);

    std::vector<std::unique_ptr<Slot>> slots_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Slot*> free_;
    std::multiset<Ticket> waiting_;
};

}  // namespace gavel
