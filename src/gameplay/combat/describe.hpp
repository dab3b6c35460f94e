#pragma once

#include "../describe.hpp"

namespace tumbler::detail::gameplay {

void DescribeAbilityFlags(Schema& schema);
void DescribeAuras(Schema& schema);
void DescribeCasts(Schema& schema);
void DescribeDestruction(Schema& schema);
void DescribeExplosions(Schema& schema);
void DescribeProjectiles(Schema& schema);
void DescribeSpawnPoints(Schema& schema);

}  // namespace tumbler::detail::gameplay
