// Local search with dynamic clause penalties, in the manner of NuWLS (Chu, Cai and Luo, 2023) and SPB-MaxSAT
// (Zheng, Chen, Li and He, 2024).
//
// It flips the best of a sample of improving variables. At a local optimum the falsified hard clauses get
// heavier; if there are none, all soft clauses do, by one factor. So the search swings about the border of
// feasibility, where the good solutions are. Falsified soft clauses also get penalties of their own, which
// drive the search on where no hard clause does.
#pragma once

#include "cabs/problems/maxsat/run.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

/// See `soft_penalties.hpp`.
enum class SoftScheme { expiring, lasting };

TaskPointer local_search(const Formula& formula, SoftScheme scheme, Random random);

/// About the most memory that one such task holds.
std::size_t local_search_bytes(const Formula& formula);

}  // namespace cabs::maxsat
