#pragma once
#include "storage/database.hpp"

namespace cohort {

/// Brings a new or older store to the current format. Refuses a newer one, and any other database, untouched.
void migrate(Database& database, const std::string& path);

}  // namespace cohort
