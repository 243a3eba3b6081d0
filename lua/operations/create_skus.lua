-- Creates SKUs, with all that they sell at `main`. An archived code comes back with its history.
--
-- Replies  first match wins: replayed, sku_exists, applied

--include includes/levels

function operations.create_skus(operation)
  local shop = operation.shop
  local function check()
    return check_lines(shop, operation.lines, function(line)
      return active_sku(shop, line.sku) and { code = "sku_exists" }
    end)
  end

  return change_skus(operation, check, function(step)
    for _, line in ipairs(operation.lines) do
      local sku = skus.get(shop, line.sku) or { code = line.code, actual = 0, available = 0, held = 0, version = 0 }
      sku.archived = false
      skus.put(shop, line.sku, sku)
      for _, location in ipairs(sku.levels and locations_of(shop).list or {}) do
        local units = location.sells and location.id ~= MAIN and units_at(sku, location.id) or 0
        if units > 0 then add_units(step, "set", line.sku, 0, location, -units) end
      end
      add_units(step, "create", line.sku, 0, MAIN_LOCATION, line.actual - sku.actual)
    end
  end)
end
