#pragma once

#include <any>
#include <map>
#include <mutex>
#include <string>

namespace gavel::service {

/// What callers have made of a scoreboard, such as its JSON. It passes from each version of a board to the next, for as
/// long as only teams' results change. Safe to use from many threads.
class Renderings {
public:
    /// Calls `use(kept)` with the value that has this name, while nobody else has it. At first, that is `Kept{}`.
    template <class Kept>
    auto with(const std::string& name, const auto& use) {
        std::unique_lock finding(mutex_);
        Entry& entry = entries_[name];
        finding.unlock();
        const std::lock_guard lock(entry.mutex);
        if (!entry.value.has_value()) entry.value = Kept{};
        return use(std::any_cast<Kept&>(entry.value));
    }

private:
    struct Entry {
        std::mutex mutex;
        std::any value;
    };

    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
};

}  // namespace gavel::service
