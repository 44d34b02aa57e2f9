#include <fmt/core.h>

#include <algorithm>

#include "judge/core/text.hpp"
#include "judge/generation/hashes.hpp"
#include "judge/package/bare/pairing.hpp"
#include "judge/package/input/archive.hpp"
#include "judge/package/input/data_files.hpp"
#include "judge/package/input/file_names.hpp"
#include "judge/service/editing/edits/tests.hpp"
#include "judge/service/errors.hpp"

namespace gavel::service::editing {
namespace {

/// Writes the files into `folder`. An archive's are in a folder of its name.
void unpack_sent_files(const EditContext& edit, const fs::path& folder) {
    for (const SentFile& file : edit.files) {
        const fs::path path = folder / kept_name(file);
        if (fs::exists(path))
            throw InputError(kept_name(file) + ": two of the files have this name; send them in a zip");
        fs::create_directories(folder);
        link_or_copy(file.path, path);
        if (package::archive_extension(path).empty()) continue;
        const fs::path unpacked = package::unpack(path, edit.cache);
        fs::remove(path);
        package::Source source(unpacked, path, edit.cache);
        for (const package::Entry& entry : source.files_below("")) {
            fs::create_directories((path / entry.name).parent_path());
            link_or_copy(fs::canonical(entry.path), path / entry.name);
        }
    }
}

bool is_named_as_answer(const package::Entry& file) {
    return std::ranges::any_of(package::name_parts(file.name), [](const std::string& part) {
        return package::role_of_word(part) == package::TestRole::answer;
    });
}

/// Refuses an answer without its input. Any other data that pairs with nothing is an input.
std::vector<package::PairedTest> uploaded_tests(const package::Source& source,
                                                const std::vector<package::Entry>& files) {
    std::vector<package::PairedTest> tests = package::pair_tests(source, files, true);
    std::set<fs::path> used;
    for (const package::PairedTest& test : tests) used.insert({test.input, test.answer});
    std::vector<std::string> lone_answers;
    for (const package::Entry& file : files) {
        if (used.contains(file.path) || package::kind_of_file(file.path) != package::FileKind::data) continue;
        if (is_named_as_answer(file)) lone_answers.push_back(file.name);
        tests.push_back({package::name_parts(file.path.stem().native()), file.path});
    }
    if (!lone_answers.empty()) {
        throw InputError(
            fmt::format("{}: there is no input of the same name, so no test was added; send both files together",
                        name_some(lone_answers)));
    }
    if (tests.empty())
        throw InputError("these files hold no test; send files such as 1.in and 1.out, or a zip of them");
    return tests;
}

void add_uploaded_tests(const EditContext& edit, const fs::path& folder) {
    unpack_sent_files(edit, folder);
    package::Source source(folder, folder, edit.cache);
    std::vector<package::Entry> files = source.files_below("");
    // An archive's own name says nothing about its tests.
    for (package::Entry& file : files) {
        if (edit.files.size() == 1) file.name.erase(0, file.name.find('/') + 1);
    }
    TestList list = read_test_list(edit.package);
    EditedGroup& group = group_for_tests(edit, list);
    for (const package::PairedTest& paired : uploaded_tests(source, files)) {
        EditedTest test;
        for (const auto& [ending, file] : {std::pair(".in", paired.input), std::pair(".ans", paired.answer)}) {
            if (file.empty()) continue;
            test.given[ending] = edit.package.store().add_file(package::as_unix_text(source, file));
            test.given[ending].kind = PackageFile::Kind::file;
        }
        const bool is_sample =
            package::is_sample_path(std::ranges::find(files, CompactPath(paired.input), &package::Entry::path)->name);
        const std::string name = package::legal_name(paired.name().substr(0, 60));
        append_test(is_sample ? list.groups.at("sample") : group, std::move(test), label_of(name));
    }
    write_test_list(edit.package, std::move(list));
}

}  // namespace

void upload_tests(const EditContext& edit) {
    if (edit.files.empty()) throw InputError("no file was sent; choose the tests' files, or a zip of them");
    const TemporaryFolder scratch = edit.cache.scratch();
    const fs::path folder = fs::canonical(scratch.path());
    try {
        add_uploaded_tests(edit, folder);
    } catch (const InputError& error) {
        throw InputError(replace_all(error.what(), folder.string() + "/", ""));
    }
}

}  // namespace gavel::service::editing
