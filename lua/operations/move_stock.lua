-- Moves every line's units from one location to another, or none. Between two that sell, nothing else changes.
--
-- Replies  first match wins: id_reused, replayed, location_not_found, sku_not_found, location_short, below_pending,
--          invalid_request (too many units), applied

--include includes/levels

function operations.move_stock(operation)
  local shop = operation.shop
  local from, to = location_of(shop, operation.from), location_of(shop, operation.to)
  local is_internal = from and to and from.sells and to.sells

  local function check()
    return unknown_location(shop, operation.from)
      or unknown_location(shop, operation.to)
      or check_skus(shop, operation.lines, function(line, sku)
        local problem = location_short(sku, from, line.quantity)
        if problem or is_internal then return problem end
        return from.sells and below_pending(sku, sku.actual - line.quantity) or no_room(sku, to, line.quantity)
      end)
  end

  local function move_one_end(step, line, location, change)
    local on_sale = location.sells and not is_internal and change or 0
    note_mended(shift(step, "move", line.sku, 0, location, change, on_sale, on_sale), line.mends)
  end

  return change_skus(operation, check, function(step)
    for _, line in ipairs(operation.lines) do
      move_one_end(step, line, from, -line.quantity)
      move_one_end(step, line, to, line.quantity)
    end
  end)
end
