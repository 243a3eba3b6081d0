-- Has orders wait again for units that they were given and have not shipped. The units are earmarked again, and stay so
-- until a mend takes them. If none does in time, they go back to the oldest orders.
--
-- Replies  queue_changed, with how many units it took back

--include includes/queues

local KEEP_FOR_MEND_MS = 10000

function operations.unfill(operation)
  local owed_by = made_on_use(function(order) return select(2, sum_lines(order, unshipped)) end)
  return change_queue(operation, "unfill", function(order, line, sku)
    local owed = owed_by[order][line.sku]
    local units = math.min(line.quantity, (owed and owed.quantity or 0) - order.waiting[line.sku])
    if units > 0 then sku.fillsFromMs = now_ms + KEEP_FOR_MEND_MS end
    return -units
  end)
end
