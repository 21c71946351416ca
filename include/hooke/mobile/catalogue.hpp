#pragma once

/// \file
/// Things to build a mobile from. The values are typical of each article, as handbooks give them,
/// and not measured: weigh your own. Natural stock varies severalfold from piece to piece.

#include <functional>
#include <hooke/mobile/design.hpp>
#include <map>
#include <string>

namespace hooke::mobile {

/// Found objects, arm stock and cords, by name. It is a plain value: add to it, or edit it.
struct Catalogue {
  std::map<std::string, Object, std::less<>> objects{};
  std::map<std::string, Stock, std::less<>> stocks{};
  std::map<std::string, CordStock, std::less<>> cords{};
};

/// Everyday articles, with typical values in SI units.
inline Catalogue typical_catalogue() {
  using enum Shape;
  using enum Finish;
  // clang-format off
  return {
      .objects = {
          //                  shape   mass     diameter  hole     thickness width    length
          {"ping_pong_ball", {sphere, 2.7e-3,  40e-3,    39.2e-3, 0,        0,       0,       matte, "#f59a3c"}},
          {"golf_ball",      {sphere, 45.9e-3, 42.7e-3,  0,       0,        0,       0,       gloss, "#f2f2ec"}},
          {"marble",         {sphere, 5.2e-3,  16e-3,    0,       0,        0,       0,       glass, "#3fa7b8"}},
          {"cue_ball",       {sphere, 170e-3,  57.2e-3,  0,       0,        0,       0,       gloss, "#f3ead2"}},
          {"wooden_ball",    {sphere, 20e-3,   40e-3,    0,       0,        0,       0,       matte, "#c8955a"}},
          {"bauble",         {sphere, 11e-3,   60e-3,    59.2e-3, 0,        0,       0,       metal, "#c1272d"}},
          {"penny",          {disc,   2.5e-3,  19.05e-3, 0,       1.52e-3,  0,       0,       metal, "#b87333"}},
          {"cd",             {disc,   15e-3,   120e-3,   15e-3,   1.2e-3,   0,       0,       metal, "#c3ccd8"}},
          {"paper_disc",     {disc,   1.26e-3, 100e-3,   0,       0.2e-3,   0,       0,       matte, "#d8382c"}},
          {"washer",         {disc,   3.6e-3,  20e-3,    10.5e-3, 2e-3,     0,       0,       metal, "#9aa0a6"}},
          {"curtain_ring",   {ring,   7.8e-3,  45e-3,    0,       3e-3,     0,       0,       metal, "#c9a63c"}},
          {"playing_card",   {plate,  1.7e-3,  0,        0,       0.3e-3,   63.5e-3, 88.9e-3, gloss, "#2b4c9b"}},
          {"postcard",       {plate,  4.7e-3,  0,        0,       0.35e-3,  148e-3,  105e-3,  matte, "#f0c93a"}},
          {"cork",           {rod,    3.8e-3,  24e-3,    0,       0,        0,       44e-3,   matte, "#c9a274"}},
          {"pencil",         {rod,    4.5e-3,  7.3e-3,   0,       0,        0,       175e-3,  gloss, "#e8b422"}},
          {"chime",          {rod,    11.5e-3, 10e-3,    8e-3,    0,        0,       150e-3,  metal, "#b9bec4"}},
          {"die",            {box,    4.8e-3,  0,        0,       16e-3,    16e-3,   16e-3,   gloss, "#b5222a"}},
          {"domino",         {box,    13e-3,   0,        0,       7.5e-3,   24e-3,   48e-3,   gloss, "#22252a"}},
      },
      .stocks = {
          //                  diameter hole    density modulus allowed stress
          {"straw",          {6e-3,    5.6e-3, 905,    1.5e9,  15e6,  gloss, "#e0584f"}},  // for drinking
          {"reed",           {6e-3,    4.6e-3, 550,    9e9,    35e6,  matte, "#cdb877"}},
          {"willow",         {5e-3,    0,      420,    7e9,    25e6,  matte, "#8a6a43"}},
          {"bamboo",         {3e-3,    0,      700,    15e9,   60e6,  matte, "#d6bd84"}},  // a skewer
          {"dowel",          {6e-3,    0,      670,    13e9,   45e6,  matte, "#d2ab76"}},  // birch
          {"aluminium_tube", {4e-3,    3.1e-3, 2700,   69e9,   140e6, metal, "#b9bec4"}},
          {"brass",          {2e-3,    0,      8500,   100e9,  200e6, metal, "#c9a63c"}},
          {"steel_wire",     {2e-3,    0,      7850,   200e9,  250e6, metal, "#7d848c"}},  // mild steel
          {"carbon_3mm",     {3e-3,    0,      1550,   135e9,  800e6, gloss, "#26282b"}},  // pultruded
      },
      .cords = {
          //                diameter strength knot  GJ        loss time
          {"floss",        {0.2e-3,  25,      0.6,  8e-9,     1e-3, "#b9c4bd"}},
          {"thread",       {0.2e-3,  10,      0.6,  2e-8,     1e-3, "#3a3a3a"}},  // polyester, for sewing
          {"dyneema",      {0.28e-3, 130,     0.5,  3e-8,     1e-3, "#6f8f6a"}},  // braid
          {"monofilament", {0.3e-3,  50,      0.5,  4e-7,     1e-3, "#a9c3d0"}},  // nylon
          {"twine",        {1e-3,    70,      0.6,  2e-6,     1e-3, "#b79b6b"}},  // cotton
          {"brass_wire",   {0.4e-3,  50,      0.35, 9.3e-5,   1e-3, "#c9a63c"}},
          {"music_wire",   {0.8e-3,  1100,    0.35, 3.208e-3, 1e-3, "#6b7178"}},
      },
  };
  // clang-format on
}

}  // namespace hooke::mobile
