#include "judge/package/input/source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/contest/unicode.hpp"
#include "judge/core/error.hpp"
#include "judge/core/text.hpp"
#include "judge/package/input/file_names.hpp"

namespace gavel::package {
namespace {

constexpr int deepest_folder = 32;
constexpr std::size_t most_entries = 250'000;
constexpr Bytes largest_settings_file = mebibytes(4);

bool is_within(const fs::path& path, const fs::path& folder) {
    const std::string& text = path.native();
    const std::size_t length = folder.native().size();
    return length > 0 && text.starts_with(folder.native()) && (text.size() == length || text[length] == '/');
}

/// The problems of one contest often share a header or a module through links. Other sources on this machine may hold
/// passwords, so those must come from the package's own Git repository.
bool is_shared_source(const fs::path& link, const fs::path& target) {
    std::error_code missing;
    if (link.extension() != target.extension() || !fs::is_regular_file(target, missing)) return false;
    if (is_one_of(target.extension().native(), ".h .hh .hpp")) return true;
    fs::path repository = link.parent_path();
    while (repository.has_relative_path() && !fs::exists(repository / ".git", missing))
        repository = repository.parent_path();
    return kind_of_file(target) == FileKind::source && repository.has_relative_path() && is_within(target, repository);
}

/// Whether a path from a package's root is that of a statement, an editorial, a picture of one or an attachment.
bool is_only_shown(const fs::path& path) {
    const std::string top = lower_case(path.begin()->native());
    const bool is_document = !path.has_parent_path() && is_one_of(lower_case(path.extension().native()),
                                                                  ".pdf .md .tex .html .htm .png .jpg .jpeg .gif .svg");
    return is_document || is_one_of(top,
                                    "statement statements statement-sections problem_statement problem_slide testo "
                                    "solution attachments problem.txt statement.txt");
}

}  // namespace

fs::path entry_called(const std::vector<Entry>& entries, const std::string& name) {
    const auto found =
        std::lower_bound(entries.begin(), entries.end(), name,
                         [](const Entry& entry, const std::string& wanted) { return entry.name < wanted; });
    return found != entries.end() && found->name == name ? found->path.path() : fs::path();
}

bool has_any_of(const fs::path& folder, std::initializer_list<const char*> names) {
    std::error_code unreadable;
    return std::ranges::any_of(names, [&](const char* name) {
        return fs::exists(folder / name, unreadable) && !IgnoreList(folder, folder).covers(name);
    });
}

std::string legal_name(std::string_view name) {
    std::string legal(name.empty() ? "_" : name.substr(0, 200));
    for (char& letter : legal) {
        const bool inner_mark = (letter == '.' || letter == '-') && &letter != &legal.front();
        if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && !inner_mark) letter = '_';
    }
    return legal;
}

bool is_legal_name(std::string_view name) {
    return legal_name(name) == name;
}

bool is_clutter(std::string_view name) {
    return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') || name == "__MACOSX" ||
           name == "__pycache__" || name == "Thumbs.db" || name == "desktop.ini";
}

Source::Source(const fs::path& root, fs::path shown, const Cache& cache, const fs::path& data_folder)
    : root_(fs::canonical(root)), shown_(std::move(shown)), cache_(cache), ignore_list_(root_, shown_) {
    if (!data_folder.empty()) data_folder_ = fs::weakly_canonical(data_folder);
    // Others open a statement's pictures and a test's extra files by name, so every link is checked, and now.
    check_links(root_, 0);
    for (const std::string& pattern : ignore_list_.idle_patterns(root_, ignored_entries_)) {
        warn(ignore_file,
             fmt::format("{} matches no file; check its spelling and letter case", yaml_string(abridge(pattern, 100))));
    }
}

void Source::check_links(const fs::path& folder, int depth) {
    if (depth > deepest_folder) {
        fail(folder, fmt::format("is over {} folders deep; remove the link that loops, or flatten it", deepest_folder));
    }
    const Listing& found = listing(folder);
    entries_met_ += found.visible.size() + found.hidden_folders.size();
    if (entries_met_ > most_entries) {
        fail(root_, fmt::format("holds over {} files; name the folder of one problem", most_entries));
    }
    for (const Entry& entry : found.visible) {
        if (entry.is_folder) check_links(entry.path, depth + 1);
    }
    for (const fs::path& hidden : found.hidden_folders) {
        // .git, an ignored folder of tools and their like are no part of the package. Generation opens files in the
        // last two.
        if (depth > 0 || hidden.filename() == "data" || hidden.filename() == "generators")
            check_links(hidden, depth + 1);
    }
}

bool Source::is_left_out(const fs::path& path) const {
    const fs::path full = root_ / path;
    if (!is_within(full, root_)) return false;
    return ignore_list_.covers(name_of(full)) ||
           std::ranges::any_of(outside_links_, [&](const std::string& link) { return is_within(full, root_ / link); });
}

bool Source::admit_link(const fs::path& link) {
    fs::path target = fs::canonical(link, ignored_);
    if (target.empty()) target = fs::weakly_canonical(link.parent_path() / fs::read_symlink(link, ignored_), ignored_);
    if (target.empty() || is_within(target, root_) || is_within(target, data_folder_)) return true;
    if (is_shared_source(link, target)) {
        linked_sources_[name_of(link)] = target;
        return true;
    }
    if (!is_only_shown(name_of(link))) {
        fail(link, "is a link that leaves the package; put a copy of the file in its place");
    }
    if (!ignore_list_.covers(name_of(link))) {
        warn(link, "is a link that leaves the package, so it is left out; put a copy of the file in its place");
    }
    outside_links_.push_back(name_of(link));
    return false;
}

const Source::Listing& Source::listing(const fs::path& folder) {
    const auto [place, is_new] = listings_.try_emplace(folder.native());
    Listing& found = place->second;
    if (!is_new) return found;
    std::error_code error;
    for (fs::directory_iterator item(folder, error); !error && item != fs::directory_iterator();
         item.increment(error)) {
        std::string name = item->path().filename();
        if (item->is_symlink(ignored_) && !admit_link(item->path())) continue;
        bool hidden = is_clutter(name);
        if (!hidden && is_within(folder, root_) && ignore_list_.covers(name_of(item->path()))) {
            hidden = true;
            if (!is_left_out(folder)) ignored_entries_.push_back(name_of(item->path()));
        }
        const bool is_folder = item->is_directory(ignored_);
        if (hidden) {
            if (is_folder) found.hidden_folders.push_back(item->path());
        } else if (is_folder || item->is_regular_file(ignored_)) {
            found.visible.push_back({std::move(name), item->path(), is_folder});
        } else if (item->is_symlink(ignored_)) {
            dangling_.insert(item->path());
        }
    }
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
        fail(folder, fmt::format("cannot be read ({}); check its permissions", error.message()));
    }
    std::sort(found.visible.begin(), found.visible.end(), [](auto& one, auto& other) { return one.name < other.name; });
    return found;
}

const std::vector<Entry>& Source::list(const fs::path& folder) {
    static const std::vector<Entry> nothing;
    return is_left_out(folder) ? nothing : listing(folder.empty() ? root_ : root_ / folder).visible;
}

std::vector<Entry> Source::files_below(const fs::path& folder) {
    std::vector<Entry> files;
    for (const Entry& entry : list(folder)) {
        if (!entry.is_folder) {
            files.push_back(entry);
            continue;
        }
        for (const Entry& inner : files_below(entry.path)) files.push_back({entry.name + "/" + inner.name, inner.path});
    }
    return files;
}

fs::path Source::resolve(const std::string& path, const fs::path& named_in) const {
    fs::path full = (root_ / path).lexically_normal();
    if (!full.has_filename()) full = full.parent_path();
    const bool in_hidden_folder = name_of(full).starts_with('.');  // Its links have not been checked.
    if (!is_within(full, root_) || in_hidden_folder) {
        fail(named_in, fmt::format("the path {} leaves the package; name a file inside it", yaml_string(path)));
    }
    if (is_left_out(full) && !is_only_shown(name_of(full))) {
        fail(named_in,
             fmt::format("names {}, which {} leaves out; remove it from one of them", yaml_string(path), ignore_file));
    }
    return full;
}

std::string Source::text(const fs::path& file) const {
    if (is_left_out(file)) fail(file, "is needed, but is left out; put the file itself in the package");
    account_for(file);
    const Bytes size{static_cast<std::int64_t>(fs::file_size(root_ / file, ignored_))};
    if (size > largest_settings_file) {
        fail(file, fmt::format("is over the limit of {}; move long contents into files of their own",
                               describe(largest_settings_file)));
    }
    return decode_saved_text(read_file(root_ / file, largest_settings_file)).text;
}

Yaml Source::yaml(const fs::path& file, const Constants& constants) {
    return has_file(file) ? parse_yaml(fill_constants(text(file), constants), shown(file), warnings) : Yaml{};
}

void Source::account_for(const fs::path& path) const {
    if (!path.empty()) accounted_.insert(name_of(root_ / path));
}

std::vector<Entry> Source::unaccounted_files() {
    std::vector<Entry> files;
    for (std::vector<fs::path> folders{root_}; !folders.empty();) {
        const std::vector<Entry>& entries = list(folders.back());
        folders.pop_back();
        for (const Entry& entry : entries) {
            if (accounted_.contains(name_of(entry.path))) continue;
            if (entry.is_folder) folders.push_back(entry.path);
            if (!entry.is_folder) files.push_back({name_of(entry.path), entry.path});
        }
    }
    // The one hidden file that is a setting.
    const fs::path time_limit = root_ / ".timelimit";
    if (has_file(time_limit) && !accounted_.contains(name_of(time_limit))) files.push_back({".timelimit", time_limit});
    std::ranges::sort(files, {}, &Entry::name);
    return files;
}

std::string Source::name_of(const fs::path& path) const {
    if (!is_within(path, root_)) return path;
    return path.native().substr(std::min(path.native().size(), root_.native().size() + 1));
}

std::string Source::shown(const fs::path& path) const {
    const std::string name = name_of(path);
    return replace_all(valid_utf8((name.empty() ? shown_ : shown_ / name).native()), "\n", "\\n");
}

void Source::fail(const fs::path& path, std::string_view message) const {
    throw InputError(fmt::format("{}: {}", shown(path), message));
}

void Source::warn(const fs::path& path, std::string_view message) {
    warnings.push_back(fmt::format("{}: {}", shown(path), message));
}

}  // namespace gavel::package
