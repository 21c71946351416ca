#pragma once

// A sheet becomes text with tabs, so that one reader judges every table.

#include <hooke/io/detail/delimited_text.hpp>

#include "readers/packed_tables.hpp"

namespace hooke::recording::detail {

inline BadInput damaged(std::string_view cause) {
  return {"file", text("the workbook cannot be read: ", cause)};
}

/// Takes cells in reading order. Rows and columns count from 0.
class SheetText {
 public:
  explicit SheetText(const Parts& tables) : tables_(&tables) {}

  void put(std::size_t row, std::size_t column, std::string_view value) {
    if (value.empty()) return;
    require_size(0, row);
    if (column >= most_columns) throw damaged("it has more than 1000 columns");
    if (!text_.empty() && std::pair(row, column) <= std::pair(row_, column_)) {
      throw damaged("its cells are out of order");
    }
    text_.append(row - row_, '\n');
    text_.append(row == row_ ? column - column_ : column, '\t');
    for (const char c : value) text_ += c == '\t' || c == '\n' || c == '\r' ? ' ' : c;
    tables_->require_room(text_.size());
    row_ = row;
    column_ = column;
  }

  std::string take() { return std::move(text_); }

 private:
  const Parts* tables_;
  std::string text_;
  std::size_t row_ = 0;
  std::size_t column_ = 0;
};

}  // namespace hooke::recording::detail
