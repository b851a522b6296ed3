#include "engine/train/learn/factorised_rows.hpp"

#include <utility>

namespace ajeeb::train {

Factorisation Factorisation::of_squares(std::size_t inputs) {
  constexpr std::size_t in_a_bucket = eval::NetworkShape::inputs_in_a_bucket;
  Factorisation result{{{}, {}}, in_a_bucket / 4};
  for (std::size_t input = 0; input < inputs; ++input) {
    const std::size_t first = input % in_a_bucket / 64 * 16;
    result.ways[0].push_back(static_cast<std::uint16_t>(first + input % 64 / 8));
    result.ways[1].push_back(static_cast<std::uint16_t>(first + 8 + input % 8));
  }
  return result;
}

Factorisation Factorisation::of_threats() {
  Factorisation result{{{}, {}, {}}};
  int pairs = 0;
  for (const eval::InputGroup& group : eval::threat_groups::all) {
    const int for_a_subject = (group.end() - group.first) / group.subjects;
    int stride = for_a_subject;
    for (std::size_t way = 0; way < group.facts.size(); ++way) {
      const int values = group.facts[way];
      stride /= values;
      for (int input = 0; input < group.end() - group.first; ++input) {
        const int pair = pairs + input / for_a_subject * values + input / stride % values;
        for (const int side : {0, 1})
          result.ways[way].push_back(static_cast<std::uint16_t>(2 * pair + side));
      }
      pairs += group.subjects * values;
    }
  }
  result.shared_rows = 2 * static_cast<std::size_t>(pairs);
  return result;
}

FactorisedRows::FactorisedRows(Factorisation how, float greatest)
    : factorisation(std::move(how)),
      greatest_weight(greatest),
      own(factorisation.ways.front().size() * tile_width),
      shared(factorisation.shared_rows * tile_width),
      rows(factorisation.ways.front().size()),
      gradients(rows.size()) {}

void FactorisedRows::add_up() {
  for (std::size_t index = 0; index < rows.size(); ++index) rows[index] = row(index);
}

void FactorisedRows::step(float rate, Regularisation of_own_rows) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const TileRow gradient = std::exchange(gradients[index], {});
    gradient.add_to(own.gradient, index);
    for (const auto& way : factorisation.ways) gradient.add_to(shared.gradient, way[index]);
  }
  own.step(rate * of_own_rows.rate, of_own_rows.decay);
  shared.step(rate);
}

void FactorisedRows::assign(const std::function<TileRow(std::size_t index)>& row_of) {
  // Only the own rows decay, so whatever several rows have in common goes to a shared one.
  std::vector<TileRow> rest(rows.size());
  for (const auto& way : factorisation.ways) {
    std::vector<float> users(factorisation.shared_rows);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      rest[index] = row_of(index).less(sum_for(index));
      ++users[way[index]];
    }
    for (std::size_t index = 0; index < rows.size(); ++index)
      rest[index].times(1 / users[way[index]]).add_to(shared.values, way[index]);
  }
  for (std::size_t index = 0; index < rows.size(); ++index)
    row_of(index).less(sum_for(index)).add_to(own.values, index);
}

}  // namespace ajeeb::train
