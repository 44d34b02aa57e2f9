#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/cache/cache.hpp"
#include "judge/core/compact_path.hpp"
#include "judge/package/input/ignore_list.hpp"
#include "judge/package/input/yaml.hpp"
#include "judge/package/presentation.hpp"

namespace gavel::package {

/// A regular file or a folder, or a link to one.
struct Entry {
    std::string name;
    CompactPath path;
    bool is_folder = false;
};

/// The entry of that name in a sorted listing, or an empty path.
fs::path entry_called(const std::vector<Entry>& entries, const std::string& name);

/// The files of a package that is being read. Nothing that it hands out lies outside the package, but
/// for shared sources that it links to.
/// A path that it is given is absolute, or relative to the root.
class Source {
public:
    /// `shown` is what messages call `root`. Throws InputError if a link leaves the package, unless it stands for a
    /// shared source, or for something that is only shown to people, which is left out with a warning.
    Source(const fs::path& root, fs::path shown, const Cache& cache, const fs::path& data_folder = {});

    const fs::path& root() const { return root_; }
    const Cache& cache() const { return cache_; }

    /// Sorted by name, without hidden entries, editors' and systems' temporary files, and what is left out.
    /// Empty if there is no such folder.
    const std::vector<Entry>& list(const fs::path& folder);
    /// Every file below a folder, named by its path from there.
    std::vector<Entry> files_below(const fs::path& folder);
    /// The links met so far that lead nowhere.
    const std::set<fs::path>& dangling_links() const { return dangling_; }

    /// The headers and other sources outside the package that its links lead to, by the links' paths from the root.
    const std::map<std::string, fs::path>& linked_sources() const { return linked_sources_; }
    /// The other links that leave the package, and what .gavelignore covers, by their paths from the root.
    const std::vector<std::string>& outside_links() const { return outside_links_; }
    const std::vector<std::string>& ignored_entries() const { return ignored_entries_; }

    bool has_file(const fs::path& path) const {
        return fs::is_regular_file(root_ / path, ignored_) && !is_left_out(path);
    }
    bool has_folder(const fs::path& path) const {
        return fs::is_directory(root_ / path, ignored_) && !is_left_out(path);
    }

    /// The absolute form of a path that `named_in`, one of the package's files, gives. It need not exist.
    fs::path resolve(const std::string& path, const fs::path& named_in) const;

    /// A small text file as UTF-8, however it was saved.
    std::string text(const fs::path& file) const;
    /// Null if the file is missing or empty.
    Yaml yaml(const fs::path& file, const Constants& constants = {});

    /// Notes that a file, or all of a folder, is accounted for: the problem uses it, or the format says that it plays
    /// no part in judging. `text`, `yaml`, `as_unix_text` and the readers of programs call this, and whatever file the
    /// finished Problem names counts too. Any other file that could change a verdict gets the package refused.
    void account_for(const fs::path& path) const;
    /// The files that `account_for` was not told of, named by their paths from the root.
    std::vector<Entry> unaccounted_files();

    /// The path from the root.
    std::string name_of(const fs::path& path) const;
    std::string shown(const fs::path& path) const;
    [[noreturn]] void fail(const fs::path& path, std::string_view message) const;
    void warn(const fs::path& path, std::string_view message);

    std::vector<std::string> warnings;

private:
    struct Listing {
        std::vector<Entry> visible;
        std::vector<fs::path> hidden_folders;
    };
    const Listing& listing(const fs::path& folder);
    void check_links(const fs::path& folder, int depth);
    bool admit_link(const fs::path& link);
    bool is_left_out(const fs::path& path) const;

    fs::path root_;
    fs::path shown_;
    fs::path data_folder_;
    const Cache& cache_;
    IgnoreList ignore_list_;
    std::map<std::string, fs::path> linked_sources_;
    std::vector<std::string> outside_links_;
    std::vector<std::string> ignored_entries_;
    std::map<std::string, Listing> listings_;
    std::set<fs::path> dangling_;
    mutable std::set<std::string> accounted_;
    std::size_t entries_met_ = 0;
    mutable std::error_code ignored_;
};

/// Whether the folder has a file or folder of one of these names that its .gavelignore does not cover.
bool has_any_of(const fs::path& folder, std::initializer_list<const char*> names);

/// Whether the ICPC format allows a file or folder this name.
bool is_legal_name(std::string_view name);

/// `name` with `_` for each character that makes it illegal.
std::string legal_name(std::string_view name);

/// `.gitkeep`, `__MACOSX`, `main.cpp~` and the like.
bool is_clutter(std::string_view name);

}  // namespace gavel::package
