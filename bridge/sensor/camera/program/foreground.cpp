#include "bridge/sensor/camera/program/foreground.hpp"

#include <opencv2/imgproc.hpp>

#include "bridge/sensor/camera/program/pixels.hpp"

namespace ajeeb::sensor::camera {
namespace {

// How far a pixel must be from the bare board, as a multiple of the noise, to begin to count as
// covered, and to count wholly.
constexpr float least_deviation = 2.5F;
constexpr float sure_deviation = 5;
constexpr float least_grain = 0.03F;

/// The pixels at each side of a square that its line may reach.
constexpr int line_pixels = 2;
/// The bare board's colours are estimated on a coarser picture, with this many cells to a square.
constexpr int cells_in_square = 5;
constexpr int board_cells = 8 * cells_in_square;

/// The colours at both sides of a line between two squares, by their shades.
struct EdgeSample {
  cv::Point2f at;
  std::array<cv::Vec3f, 2> colours;
  cv::Vec3f contrast;  ///< The logarithm of their ratio, in opponent colours.
  float weight = 0;    ///< 1 where both seem to be the bare board.
};

std::vector<EdgeSample> sample_edges(const cv::Mat3f& picture) {
  constexpr int inset = line_pixels + 1;
  cv::Mat3f means;
  cv::blur(picture, means, {3, 3});
  std::vector<EdgeSample> samples;
  const auto add = [&](Square square, cv::Point inside, cv::Point across) {
    EdgeSample& sample = samples.emplace_back();
    const cv::Point outside = inside - across * (2 * inset + 1);
    sample.at = cv::Point2f(inside + outside) / 2;
    sample.colours[shade_of(square)] = means(inside);
    sample.colours[1 - shade_of(square)] = means(outside);
    sample.contrast = opponent(logarithm(sample.colours[1]) - logarithm(sample.colours[0]));
  };
  for (const Square square : chess::all_squares) {
    const cv::Point origin = area_of(square).tl();
    for (const int along : {inset, 7, 12, square_pixels - 1 - inset}) {
      if (file_of(square) > 0) add(square, origin + cv::Point(inset, along), {1, 0});
      if (rank_of(square) > 0) add(square, origin + cv::Point(along, inset), {0, 1});
    }
  }
  return samples;
}

/// Returns the usual contrast.
cv::Vec3f weigh_by_contrast(std::vector<EdgeSample>& samples) {
  std::vector<cv::Vec3f> values(samples.size());
  std::ranges::transform(samples, values.begin(), &EdgeSample::contrast);
  const cv::Vec3f usual = median(values);
  for (cv::Vec3f& value : values) cv::absdiff(value, usual, value);
  const cv::Vec3f spread = median(values) * 2 + cv::Vec3f(0.02F, 0.01F, 0.01F);
  for (EdgeSample& sample : samples) {
    const cv::Vec3f off = quotient(sample.contrast - usual, spread);
    sample.weight = std::exp(-off.dot(off) / 2);
  }
  return usual;
}

/// Normalised convolution: the weighted mean nearby, or where there is no weight, further off.
/// The fourth channel of `cells` has the weights, and the others are multiplied by them.
cv::Mat3f spread_out(const cv::Mat4f& cells) {
  cv::Mat4f sum(cells.size(), cv::Vec4f::all(0));
  for (const auto& [sigma, share] : {std::pair(0.35, 1.), {0.9, 0.05}, {2.5, 0.002}}) {
    cv::Mat4f blurred;
    cv::GaussianBlur(cells, blurred, {}, sigma * cells_in_square, 0, cv::BORDER_CONSTANT);
    cv::scaleAdd(blurred, share, sum, sum);
  }
  cv::Mat3f means(cells.size());
  std::transform(sum.begin(), sum.end(), means.begin(), [](const cv::Vec4f& cell) {
    return cv::Vec3f(cell[0], cell[1], cell[2]) / (cell[3] + 1e-30F);
  });
  cv::resize(means, means, {board_pixels, board_pixels});
  return means;
}

void add_to_cell(cv::Mat4f& cells, cv::Point2f at, const cv::Vec3f& colour, float weight) {
  const cv::Point2f cell = at * (float{cells_in_square} / square_pixels);
  cells(static_cast<int>(cell.y), static_cast<int>(cell.x)) +=
      cv::Vec4f(colour[0], colour[1], colour[2], 1) * weight;
}

/// For each shade, the colour that a bare square of it would have at each pixel.
using BareBoard = std::array<cv::Mat3f, 2>;

BareBoard bare_board_from(const std::vector<EdgeSample>& samples) {
  BareBoard bare;
  for (std::size_t shade = 0; shade < 2; ++shade) {
    cv::Mat4f cells(board_cells, board_cells, cv::Vec4f::all(0));
    for (const EdgeSample& sample : samples)
      add_to_cell(cells, sample.at, sample.colours[shade], sample.weight + 1e-9F);
    bare[shade] = spread_out(cells);
  }
  return bare;
}

/// Calls `visit` with the shade and the place of every `step`th pixel within the squares.
template <class Visit>
void visit_interiors(int step, Visit visit) {
  for (const Square square : chess::all_squares) {
    const cv::Rect area = interior_of(square);
    for (int y = area.y; y < area.br().y; y += step) {
      for (int x = area.x; x < area.br().x; x += step) visit(shade_of(square), cv::Point(x, y));
    }
  }
}

/// Darkens the bare board where the picture is darker over more than a piece's width. That follows
/// the sharp edge of a shadow, which the samples are too sparse for.
void cast_shadows(const cv::Mat3f& picture, BareBoard& bare) {
  constexpr float deepest = 0.35F;
  cv::Mat1f light(picture.size(), deepest);
  visit_interiors(1, [&](std::size_t shade, cv::Point at) {
    const float ratio = brightness(picture(at)) / brightness(bare[shade](at));
    light(at) = std::clamp(ratio, deepest, 1.F);
  });
  constexpr int width = square_pixels - 1;
  cv::morphologyEx(light, light, cv::MORPH_CLOSE, cv::Mat::ones(width, width, CV_8U));
  visit_interiors(1, [&](std::size_t /*shade*/, cv::Point at) {
    for (cv::Mat3f& colours : bare) colours(at) *= light(at);
  });
}

void subtract(const cv::Mat3f& picture, const BareBoard& bare, Foreground& foreground) {
  const cv::Mat3f level((bare[0] + bare[1]) / 2);
  cv::divide(picture, level, foreground.colour);
  foreground.residual = cv::Mat3f(picture.size(), cv::Vec3f::all(0));
  visit_interiors(1, [&](std::size_t shade, cv::Point at) {
    foreground.residual(at) = opponent(quotient(picture(at) - bare[shade](at), level(at)));
  });
}

std::array<cv::Vec3f, 2> measure_noise(const cv::Mat3f& residual) {
  std::array<std::vector<cv::Vec3f>, 2> sizes;
  visit_interiors(3, [&](std::size_t shade, cv::Point at) {
    const cv::Vec3f& value = residual(at);
    sizes[shade].emplace_back(std::abs(value[0]), std::abs(value[1]), std::abs(value[2]));
  });
  // The minimum allows for soft shadows and compression artefacts, which every picture has.
  const cv::Vec3f least(0.03F, 0.008F, 0.008F);
  return {median(sizes[0]) * 1.2F + least, median(sizes[1]) * 1.2F + least};
}

/// How much the brightness varies from pixel to pixel. A piece has outlines and shading even on a
/// square of its own colour.
cv::Mat1f measure_texture(const cv::Mat3f& residual) {
  cv::Mat1f light;
  cv::extractChannel(residual, light, 0);
  cv::Mat1f texture(light.size(), 0.F);
  for (const Square square : chess::all_squares) {
    const cv::Rect area = interior_of(square);
    cv::Mat1f part = texture(area);
    cv::morphologyEx(light(area), part, cv::MORPH_GRADIENT, {}, {-1, -1}, 1,
                     cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  }
  return texture;
}

cv::Mat1f measure_cover(const cv::Mat3f& residual) {
  const std::array<cv::Vec3f, 2> noise = measure_noise(residual);
  const cv::Mat1f texture = measure_texture(residual);
  std::array<std::vector<float>, 2> textures;
  visit_interiors(3,
                  [&](std::size_t shade, cv::Point at) { textures[shade].push_back(texture(at)); });
  const std::array grain = {quantile(textures[0], 0.4F) + least_grain,
                            quantile(textures[1], 0.4F) + least_grain};

  cv::Mat1f cover(texture.size(), 0.F);
  visit_interiors(1, [&](std::size_t shade, cv::Point at) {
    const cv::Vec3f off = quotient(residual(at), noise[shade]);
    cover(at) = ramp(std::sqrt(off.dot(off) + squared(texture(at) / grain[shade])), least_deviation,
                     sure_deviation);
  });
  return cover;
}

}  // namespace

cv::Rect interior_of(Square square) {
  return area_of(square) + cv::Point(line_pixels, line_pixels) -
         cv::Size(2 * line_pixels, 2 * line_pixels);
}

Foreground find_foreground(const cv::Mat3f& rectified) {
  const cv::Mat3f picture(rectified + cv::Scalar::all(black_level));
  std::vector<EdgeSample> samples = sample_edges(picture);
  const cv::Vec3f usual = weigh_by_contrast(samples);
  BareBoard bare = bare_board_from(samples);
  cast_shadows(picture, bare);

  Foreground foreground;
  subtract(picture, bare, foreground);
  foreground.cover = measure_cover(foreground.residual);
  for (const EdgeSample& sample : samples)
    foreground.lines.push_back(
        {sample.at, sample.contrast.dot(usual) / (usual.dot(usual) + 1e-6F)});
  return foreground;
}

}  // namespace ajeeb::sensor::camera
