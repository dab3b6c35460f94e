#pragma once

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail {

void DescribeAppearanceTypes(Schema& schema, const AssetLibrary& library);
void DescribeDecalTypes(Schema& schema);
void DescribeEffectTypes(Schema& schema, const AssetLibrary& library);
void DescribeSoundTypes(Schema& schema);
void DescribeTerrainTypes(Schema& schema, const AssetLibrary& library);
void DescribeWaterTypes(Schema& schema);

}  // namespace tumbler::detail
