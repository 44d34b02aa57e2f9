// Pairs inputs with answers in three rounds, each on the files that the one before left over:
// by the words for "input" and "answer" in their names, by names that differ in one known piece, and by folder.
#include "judge/package/bare/pairing.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "judge/core/text.hpp"
#include "judge/package/input/file_names.hpp"
#include "judge/package/input/programs.hpp"

namespace gavel::package {
namespace {

/// A file that may be half of a test.
struct Candidate {
    const Entry* entry = nullptr;
    std::string path;  ///< In lower case.
    TestRole role = TestRole::none;
    std::vector<std::string> parts;  ///< Without the words for its role.
    bool is_paired = false;
};

/// What an input's name has where its answer's has the other. These need not stand apart, unless they are very short.
constexpr std::array<std::pair<std::string_view, std::string_view>, 24> opposite_pieces{{
    {"input", "output"},
    {"input", "answer"},
    {"input", "result"},
    {"input", "solution"},
    {"inp", "out"},
    {"in", "out"},
    {"in", "ans"},
    {"in", "ou"},
    {"in", "exp"},
    {"in", "cor"},
    {"in", "rez"},
    {"in", "std"},
    {"in", "ref"},
    {"i", "o"},
    {"be", "ki"},
    {"sis", "val"},
    {"entrada", "salida"},
    {"entrada", "saida"},
    {"test", "answer"},
    {"test", "ans"},
    {"data", "answer"},
    {"question", "answer"},
    {"q", "a"},
    {"输入", "输出"},
}};

Candidate read_name(const Entry& entry, const std::set<std::string>& paths) {
    Candidate file{&entry, lower_case(entry.name)};
    const std::string extension = fs::path(file.path).extension();
    const std::string stem = file.path.substr(0, file.path.size() - extension.size());
    std::vector<std::string> parts = name_parts(file.path);
    // `01.a` answers `01`, but `sum.in.a` is the first of tests that are counted by letters.
    const bool is_dot_a = extension == ".a" && (paths.contains(stem) || paths.contains(stem + ".in"));
    if (is_dot_a || extension == ".txt" || extension == ".dat") parts.pop_back();
    // In `no-answer.in` beside `no-answer.out`, only the extension tells the role.
    const bool by_extension = !extension.empty() && role_of_word(extension.substr(1)) != TestRole::none &&
                              paths.contains(stem + ".in") &&
                              (paths.contains(stem + ".out") || paths.contains(stem + ".ans"));
    for (const std::string& part : parts) {
        const TestRole role = role_of_word(part);
        if (role != TestRole::none && (!by_extension || &part == &parts.back())) {
            file.role = role;
        } else {
            file.parts.push_back(part);
        }
    }
    if (is_dot_a) file.role = TestRole::answer;
    if (file.parts.empty()) file.parts = {"1"};
    return file;
}

bool stands_apart(const std::string& path, std::size_t start, std::size_t end) {
    const auto is_letter = [&](std::size_t at) { return at < path.size() && path[at] >= 'a' && path[at] <= 'z'; };
    return !is_letter(start - 1) && !is_letter(end);
}

/// Sorts 2 before 10.
std::string natural_key(const PairedTest& test) {
    std::string key;
    for (const std::string& part : test.parts) {
        if (is_number_part(part)) key.append(20 - std::min<std::size_t>(20, part.size()), '0');
        key.append(part).push_back('\1');
    }
    return key + '\0' + test.name();
}

class Pairing {
public:
    Pairing(const Source& source, const std::vector<Entry>& files) : source_(source) {
        std::set<std::string> paths;
        for (const Entry& entry : files) paths.insert(lower_case(entry.name));
        for (const Entry& entry : files) {
            const bool may_be_compiled = !entry.path.has_extension() || entry.path.filename() == "a.out";
            const bool is_compiled = may_be_compiled && is_build_product(read_beginning(entry.path, kibibytes(1)));
            if (kind_of_file(entry.path) == FileKind::data && !is_compiled) files_.push_back(read_name(entry, paths));
        }
    }

    void pair_by_words() {
        std::map<std::vector<std::string>, std::map<TestRole, std::vector<Candidate*>>> by_name;
        for (Candidate& file : files_) by_name[file.parts][file.role].push_back(&file);
        for (auto& [parts, halves] : by_name) {
            // An input may go without a word, as `01` does beside `01.a`.
            const auto& inputs = halves[halves[TestRole::input].empty() ? TestRole::none : TestRole::input];
            const auto& answers = halves[TestRole::answer];
            if (!inputs.empty() && !answers.empty()) add(parts, only(inputs, "input"), &only(answers, "answer"));
        }
    }

    void pair_by_opposite_pieces() {
        std::map<std::string, Candidate*> left;
        for (Candidate& file : files_) {
            if (!file.is_paired) left[file.path] = &file;
        }
        for (const auto& [piece, opposite] : opposite_pieces) {
            for (const auto& [path, file] : left) try_pieces(*file, piece, opposite, left);
        }
    }

    /// A folder of its own may hold a test whose two names have nothing in common.
    void pair_by_folder() {
        std::map<fs::path, std::vector<Candidate*>> folders;
        for (Candidate& file : files_) folders[fs::path(file.path).parent_path()].push_back(&file);
        for (auto& [folder, files] : folders) {
            if (folder.empty() || files.size() != 2 || files[0]->is_paired || files[1]->is_paired) continue;
            std::ranges::sort(files, {}, &Candidate::role);
            if (files[0]->role != TestRole::input || files[1]->role != TestRole::answer) continue;
            const auto numbers = [](std::vector<std::string> parts) {
                std::erase_if(parts, std::not_fn(is_number_part));
                return parts;
            };
            if (numbers(files[0]->parts) == numbers(files[1]->parts)) add(files[0]->parts, *files[0], files[1]);
        }
    }

    void take_lone_inputs() {
        for (Candidate& file : files_) {
            const bool is_numbered =
                file.role == TestRole::none &&
                std::ranges::all_of(name_parts(file.entry->path.filename().native()), is_number_part);
            if (!file.is_paired && (file.role == TestRole::input || is_numbered)) add(file.parts, file, nullptr);
        }
    }

    std::vector<PairedTest> tests() && {
        std::vector<PairedTest> ordered;
        ordered.reserve(tests_.size());
        for (auto& [key, test] : tests_) ordered.push_back(std::move(test));
        return ordered;
    }

private:
    Candidate& only(const std::vector<Candidate*>& files, std::string_view half) const {
        if (files.size() > 1) fail_as_twins(files[1]->entry->path, files[0]->entry->path, half);
        return *files.front();
    }

    [[noreturn]] void fail_as_twins(const fs::path& one, const fs::path& other, std::string_view half) const {
        source_.fail(one, fmt::format("and {} are both the {} of one test; remove or rename one",
                                      valid_utf8(source_.name_of(other)), half));
    }

    void try_pieces(Candidate& input, std::string_view piece, std::string_view opposite,
                    const std::map<std::string, Candidate*>& left) {
        const std::string& path = input.path;
        const auto try_answer = [&](const std::string& answer_path, const std::string& common) {
            const auto answer = left.find(answer_path);
            if (input.is_paired || answer == left.end() || answer->second->is_paired) return;
            std::vector<std::string> parts = name_parts(common);
            if (!parts.empty() && parts.back() == "txt") parts.pop_back();
            add(parts.empty() ? input.parts : parts, input, answer->second);
        };
        for (std::size_t at = path.find(piece); at != std::string::npos; at = path.find(piece, at + 1)) {
            if (std::min(piece.size(), opposite.size()) < 3 && piece != "in" &&
                !stands_apart(path, at, at + piece.size()))
                continue;
            try_answer(std::string(path).replace(at, piece.size(), opposite),
                       std::string(path).replace(at, piece.size(), "-"));
            try_answer(replace_all(path, piece, opposite), replace_all(path, piece, "-"));
        }
    }

    void add(const std::vector<std::string>& parts, Candidate& input, Candidate* answer) {
        const PairedTest test{parts, input.entry->path, answer != nullptr ? answer->entry->path.path() : fs::path()};
        const auto [place, is_new] = tests_.try_emplace(natural_key(test), test);
        if (!is_new) fail_as_twins(test.input, place->second.input, "input");
        input.is_paired = true;
        if (answer != nullptr) answer->is_paired = true;
    }

    const Source& source_;
    std::vector<Candidate> files_;
    std::map<std::string, PairedTest> tests_;  ///< By `natural_key`.
};

}  // namespace

std::string PairedTest::name() const {
    return valid_utf8(fmt::to_string(fmt::join(parts, "-")));
}

std::vector<PairedTest> pair_tests(const Source& source, const std::vector<Entry>& files, bool answers_are_optional) {
    Pairing pairing(source, files);
    pairing.pair_by_words();
    pairing.pair_by_opposite_pieces();
    pairing.pair_by_folder();
    if (answers_are_optional) pairing.take_lone_inputs();
    return std::move(pairing).tests();
}

}  // namespace gavel::package
