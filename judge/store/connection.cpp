#include "judge/store/connection.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <unordered_map>

#include "judge/store/database.hpp"

namespace gavel::store {
namespace {

constexpr int busy_patience_ms = 10'000;

// To count its memory, SQLite would take one lock for all threads at each allocation.
[[maybe_unused]] const int counts_no_memory = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

struct Binder {
    SQLite::Statement& statement;
    int index;

    void operator()(std::monostate) const { statement.bind(index); }
    void operator()(std::int64_t number) const { statement.bind(index, number); }
    void operator()(double number) const { statement.bind(index, number); }
    void operator()(std::string_view text) const { statement.bind(index, std::string(text)); }
    void operator()(Blob blob) const {
        // SQLite takes a null pointer for NULL, even with a size of zero.
        statement.bind(index, blob.bytes.empty() ? "" : blob.bytes.data(), static_cast<int>(blob.bytes.size()));
    }
};

struct ResetAtEnd {
    SQLite::Statement& statement;
    ~ResetAtEnd() { statement.tryReset(); }
};

void reporting_disk_faults(const std::function<void()>& work) {
    try {
        work();
    } catch (const SQLite::Exception& error) {
        if (error.getErrorCode() != SQLITE_FULL && error.getErrorCode() != SQLITE_IOERR) throw;
        throw DiskError(std::string("nothing was stored (") + error.what() +
                        "); the host must make room on the data folder's disk, and then you can try again");
    }
}

}  // namespace

bool Row::skip_null() {
    if (!statement_.isColumnNull(column_)) return false;
    ++column_;
    return true;
}

void Row::take(std::int64_t& number) {
    number = statement_.getColumn(column_++).getInt64();
}

void Row::take(double& number) {
    number = statement_.getColumn(column_++).getDouble();
}

void Row::take(std::string& text) {
    text = statement_.getColumn(column_++).getString();
}

struct Connection::State {
    State(const std::filesystem::path& file, int flags) : database(file.string(), flags, busy_patience_ms) {}

    SQLite::Database database;
    std::unordered_map<std::string, SQLite::Statement> statements;
};

Connection::Connection(const std::filesystem::path& file, Mode mode)
    : state_(std::make_unique<State>(
          file, SQLite::OPEN_NOMUTEX |
                    (mode == Mode::read ? SQLite::OPEN_READONLY : SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE))) {}

Connection::~Connection() = default;

void Connection::run_script(const std::string& sql) {
    reporting_disk_faults([&] { state_->database.exec(sql); });
}

int Connection::run(const std::string& sql, const Values& values) {
    for_each(sql, values, [](Row&) {});
    return state_->database.getChanges();
}

std::int64_t Connection::insert(const std::string& sql, const Values& values) {
    run(sql, values);
    return state_->database.getLastInsertRowid();
}

void Connection::for_each(const std::string& sql, const Values& values, const std::function<void(Row&)>& visit) {
    reporting_disk_faults([&] {
        SQLite::Statement& statement = state_->statements.try_emplace(sql, state_->database, sql).first->second;
        const ResetAtEnd reset{statement};
        int index = 0;
        for (const Value& value : values) std::visit(Binder{statement, ++index}, value.held);
        while (statement.executeStep()) {
            Row row(statement);
            visit(row);
        }
    });
}

bool Connection::in_transaction() const {
    return sqlite3_get_autocommit(state_->database.getHandle()) == 0;
}

}  // namespace gavel::store
