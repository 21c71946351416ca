#pragma once

/// \file
/// Parameter tables. A set of parameters is a plain aggregate with defaults, and one table that
/// describes its members. Validation, flags, files, links and sweeps all read that table.
///
///     struct Bob { double mass = 1; };
///     template <>
///     inline constexpr auto hooke::parameters<Bob> = std::array{
///         Parameter{"mass", member<&Bob::mass>, "kg", above(0, 100), {0.1, 2}, "the bob's mass"}};

#include <array>
#include <cmath>
#include <hooke/core/error.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace hooke {

/// An interval that includes its ends, or only the high one.
struct Range {
  double low = 0;
  double high = 0;
  bool excludes_low = false;

  /// False for a NaN.
  [[nodiscard]] constexpr bool contains(double value) const {
    return (excludes_low ? value > low : value >= low) && value <= high;
  }
};

/// low < value ≤ high.
constexpr Range above(double low, double high) { return {low, high, true}; }

/// Reads and writes one member of an aggregate as a double. Made by `member`.
template <class Owner>
struct Member {
  std::optional<double> (*get)(const Owner&);  ///< Empty for an unset `std::optional`.
  void (*set)(Owner&, double);
  bool whole;  ///< An integer or an enumeration.
};

namespace detail {

template <class T>
struct WithoutOptional : std::type_identity<T> {};
template <class T>
struct WithoutOptional<std::optional<T>> : std::type_identity<T> {};

template <auto Pointer, class Owner, class Stored>
constexpr Member<Owner> accessors(Stored Owner::* /*unused*/) {
  using Value = typename WithoutOptional<Stored>::type;
  using Number = std::conditional_t<std::is_enum_v<Value>, int, Value>;
  return {[](const Owner& owner) -> std::optional<double> {
            const std::optional<Value> value = owner.*Pointer;
            if (!value) return std::nullopt;
            return static_cast<double>(static_cast<Number>(*value));
          },
          [](Owner& owner, double value) {
            owner.*Pointer = static_cast<Value>(static_cast<Number>(value));
          },
          std::is_integral_v<Number>};
}

}  // namespace detail

/// The accessors of a number, an enumeration, or a `std::optional` of one.
template <auto Pointer>
inline constexpr auto member = detail::accessors<Pointer>(Pointer);

/// One row of a parameter table.
template <class Owner>
struct Parameter {
  std::string_view key;
  Member<Owner> value;
  std::string_view unit;  ///< SI; empty for a pure number.
  Range valid;            ///< Anything outside is refused.
  Range suggested;        ///< What a slider would offer.
  std::string_view help;
  std::span<const std::string_view> choices;  ///< The names of an enumeration's values, in order.

  /// A number.
  constexpr Parameter(std::string_view name, Member<Owner> access, std::string_view si_unit,
                      Range valid_range, Range suggested_range, std::string_view description)
      : key(name),
        value(access),
        unit(si_unit),
        valid(valid_range),
        suggested(suggested_range),
        help(description) {}

  /// A choice among names.
  constexpr Parameter(std::string_view name, Member<Owner> access,
                      std::span<const std::string_view> names, std::string_view description)
      : key(name),
        value(access),
        valid{0, static_cast<double>(names.size() - 1)},
        suggested(valid),
        help(description),
        choices(names) {}
};

/// The table of `Owner`: specialise it as a `std::array` of `Parameter<Owner>`.
template <class Owner>
inline constexpr auto parameters = nullptr;

/// An aggregate with a parameter table.
template <class Owner>
concept Described = !std::is_null_pointer_v<decltype(parameters<Owner>)>;

/// The row of `key`, or null.
template <Described Owner>
constexpr const Parameter<Owner>* find_parameter(std::string_view key) {
  for (const Parameter<Owner>& row : parameters<Owner>) {
    if (row.key == key) return &row;
  }
  return nullptr;
}

namespace detail {

/// "a, b or c".
inline std::string one_of(std::span<const std::string_view> names) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
    list += names[i];
  }
  return list;
}

/// Any positive size whose square is still a finite double.
inline constexpr Range positive_range{1e-150, 1e150};

inline std::string with_unit(double value, std::string_view unit) {
  return text(value, unit.empty() ? "" : " ", unit);
}

[[noreturn]] HOOKE_NOINLINE HOOKE_COLD inline void refuse_value(std::string_view key, double value,
                                                                std::string_view unit, Range valid,
                                                                bool whole) {
  // Six digits would hide the fault of a value that is just past a limit, or nearly whole.
  const std::string six = text(value);
  const bool close = six == text(valid.low) || six == text(valid.high) ||
                     (whole && six == text(std::round(value)));
  const auto shown = [&](double number) {
    if (!close) return Phrase(number);
    std::array<char, 32> room{};
    const char* end =
        std::to_chars(room.data(), room.data() + room.size(), number, std::chars_format::scientific)
            .ptr;
    const auto shortest = std::string_view(room.data(), end).find('e') - (number < 0 ? 2 : 1);
    return Phrase(number, std::max(15, static_cast<int>(shortest)));
  };
  const char* space = unit.empty() ? "" : " ";
  throw BadInput(key, text(key, " is ", shown(value), space, unit, ", but must be ",
                           whole ? "a whole number " : "", valid.excludes_low ? "above " : "from ",
                           shown(valid.low), valid.excludes_low ? " and at most " : " to ",
                           shown(valid.high), space, unit));
}

/// \throws BadInput unless the value is in its range.
HOOKE_NOINLINE inline void require(std::string_view key, double value, std::string_view unit,
                                   const Range& valid, bool whole = false) {
  if (!valid.contains(value) || (whole && value != std::floor(value)))
    refuse_value(key, value, unit, valid, whole);
}

}  // namespace detail

/// Sets one member. \throws BadInput if the value is outside its valid range.
template <class Owner>
void set(Owner& owner, const Parameter<Owner>& row, double value) {
  detail::require(row.key, value, row.unit, row.valid, row.value.whole);
  row.value.set(owner, value);
}

/// Returns its argument. \throws BadInput for the first member outside its valid range.
template <Described Owner>
Owner validated(const Owner& owner) {
  for (const Parameter<Owner>& row : parameters<Owner>) {
    if (const auto value = row.value.get(owner)) {
      detail::require(row.key, *value, row.unit, row.valid, row.value.whole);
    }
  }
  return owner;
}

}  // namespace hooke
