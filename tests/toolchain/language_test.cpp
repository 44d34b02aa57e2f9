#include <gmock/gmock.h>

#include "judge/core/error.hpp"
#include "judge/toolchain/java_source.hpp"
#include "judge/toolchain/libraries.hpp"
#include "judge/toolchain/source_layout.hpp"
#include "tests/support/judge.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string language_of(const std::vector<std::string>& names, const Languages& languages = shared_judge().languages) {
    Program program{.name = names[0]};
    for (const std::string& name : names) program.files.push_back({name, ""});
    return languages.of(program).id;
}

Languages configured(const std::string& yaml) {
    return Languages(Workspace().write("languages.yaml", yaml));
}

TEST(LanguageTable, TheExtensionDecides) {
    EXPECT_EQ(language_of({"a.c"}), "c");
    EXPECT_EQ(language_of({"a.C"}), "cpp");
    EXPECT_EQ(language_of({"A.CPP"}), "cpp");
    EXPECT_EQ(language_of({"my solution.v2.py"}), "python3");
    EXPECT_EQ(language_of({"notes.txt", "a.py", "a.cc", "b.cc"}), "cpp");
    EXPECT_THAT([] { language_of({"a.txt"}); }, ThrowsMessage<InputError>(HasSubstr("--language")));
}

TEST(LanguageTable, AHostCanChangeAddAndTurnOffLanguages) {
    const Languages languages = configured(
        "\xEF\xBB\xBF"
        "CPP20:\r\n  Flags: -std=gnu++20 -DLOCAL\r\nshell:\r\n  extensions: [.sh]\r\n  run: [sh, "
        "'{program}/{entry}']\r\n"
        "python3: {enabled: no}\r\nodd: {extensions: odd, run: no-such-tool}");
    EXPECT_THAT(languages.find("cpp20")->compile, testing::Contains("-DLOCAL"));
    EXPECT_THAT(languages.find("cpp17")->compile, testing::Not(testing::Contains("-DLOCAL")));
    EXPECT_EQ(language_of({"a.sh"}, languages), "shell");
    EXPECT_FALSE(languages.find("python3")->available());
    EXPECT_THAT([&] { language_of({"a.odd"}, languages); },
                ThrowsMessage<InputError>(HasSubstr("no-such-tool is not installed")));
}

TEST(LanguageTable, ABrokenConfigNamesItsLine) {
    for (const auto& [yaml, cause] : {std::pair{"c:\n  flagz: -O3", "languages.yaml:2: 'flagz' is not a field"},
                                      {"new:\n  run: sh", "languages.yaml:1: 'new' needs 'extensions'"},
                                      {"c: {like: d}", "there is no language 'd'"},
                                      {"cpp: {tries: [cpp]}", "not a language with commands"},
                                      {"- c", "must map language ids"},
                                      {"c: [", "languages.yaml:1"}}) {
        const std::string text = yaml;
        EXPECT_THAT([&] { configured(text); }, ThrowsMessage<InputError>(HasSubstr(cause)));
    }
}

TEST(LanguageTable, AToolOutsideTheSandboxsSightIsNotOffered) {
    const Workspace home;
    fs::permissions(home.write("bin/shim", "#!/bin/sh\n"), fs::perms(0755));
    EXPECT_FALSE(
        configured("shim: {extensions: x, run: " + (home / "bin/shim").string() + "}").find("shim")->available());
}

TEST(LanguageTable, ALibraryIsFoundInAToolchainsOwnFolder) {
    const Workspace toolchain;
    const Library& library = *find_library("atcoder");
    EXPECT_EQ(locate_library(library, {toolchain / "own"}), "");
    const fs::path header = toolchain.write("own/include/atcoder/all", "");
    EXPECT_EQ(locate_library(library, {toolchain / "own"}), header);
}

TEST(LanguageTable, SecretsMayNotLieInAToolchainsFolder) {
    EXPECT_THROW(shared_judge().languages.require_hidden("/usr/lib/gavel/problems"), InputError);
    EXPECT_NO_THROW(shared_judge().languages.require_hidden("/usr/share/gavel/problems"));
}

TEST(JavaOutline, IsNotMisledByCommentsLiteralsOrNesting) {
    const JavaOutline outline = outline_java(R"(
        package a.b; /* public class Wrong { */
        class Helper { String text = "public class Wrong {"; char brace = '{'; Object type = Helper.class; }
        @SuppressWarnings({"all"}) public final class Right<T> { // }
            public static class Inner { static public void main(final String... arguments) {} }
            void main() {}
        })");
    EXPECT_EQ(outline.public_type, "Right");
    EXPECT_THAT(outline.main_classes, ElementsAre("a.b.Right$Inner"));
}

}  // namespace
}  // namespace gavel::test
