#pragma once

#include <set>
#include <string>

namespace gavel::benchmark {

/// A benchmark's arguments: the names of rows to print, and flags.
class Selection {
public:
    /// With `--container`, every sandbox from now on is the one of a container that forbids namespaces.
    Selection(int argc, char** argv);

    /// Every row is wanted if none is named.
    bool wants(const std::string& row) const;
    bool has(const std::string& word) const { return words_.contains(word); }
    const std::set<std::string>& words() const { return words_; }

private:
    std::set<std::string> words_;
};

}  // namespace gavel::benchmark
