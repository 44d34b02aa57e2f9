#include "judge/grading/data_encoding.hpp"

#include <algorithm>

#include "judge/cache/files.hpp"
#include "judge/core/encoding.hpp"

namespace gavel {

bool has_utf8_tests(const Problem& problem) {
    constexpr Bytes looked_at = mebibytes(1);
    bool found = false;
    for (const TestCase& test : problem.tests) {
        for (const fs::path& file : {test.input.path(), test.answer.path()}) {
            if (!fs::is_regular_file(file)) continue;
            std::string text = read_beginning(file, looked_at);
            if (std::ssize(text) == looked_at.count) {
                // The cut may have split a character.
                text.erase(std::find_if(text.rbegin(), text.rend(), is_ascii).base(), text.end());
            }
            if (std::ranges::all_of(text, is_ascii)) continue;
            if (!is_utf8(text)) return false;
            found = true;
        }
    }
    return found;
}

}  // namespace gavel
