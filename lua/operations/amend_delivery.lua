-- Sets what a purchase order now wants, when a delivery is expected, or both. With `lines` it is open exactly if some
-- units are awaited. A line that `keepsCost` has the cost that its SKU was ordered at.
--
-- Replies  first match wins: delivery_not_found, id_reused, replayed, stale_delivery, invalid (a transfer's lines),
--          sku_not_found, sku_is_bundle, below_received, invalid_request (too many units), location_not_found, applied

--include includes/deliveries

local function amended_lines(before, wanted)
  local earlier, after = lines_by_sku(before), {}
  for index, line in ipairs(wanted) do
    local cost = line.keepsCost and (earlier[line.sku][1] or line).unitCost or line.unitCost
    after[index] = { sku = line.sku, quantity = line.quantity, received = 0, unitCost = cost }
  end
  local own_lines = lines_by_sku(after)
  for _, old in ipairs(before) do
    local own = own_lines[old.sku]
    for _, share in ipairs(own[1] and share_by_cost(own, old.received, old.unitCost, awaited) or {}) do
      share.own.received = share.own.received + share.units
    end
  end
  return after
end

-- A line for each SKU that either has, with how its incoming changes.
local function incoming_changes(delivery, after)
  local was_awaited, is_awaited = totals_of(delivery.status == "open" and delivery.lines or {}, awaited), totals_of(after, awaited)
  local changes, seen = {}, {}
  for _, lines in ipairs({ after, delivery.lines }) do
    for _, line in ipairs(lines) do
      local key = line.sku
      if not seen[key] then changes[#changes + 1], seen[key] = { sku = key, by = is_awaited(key) - was_awaited(key) }, true end
    end
  end
  return changes
end

function operations.amend_delivery(operation)
  local shop = operation.shop
  return change_delivery_once(operation, function(delivery)
    if operation.lines and delivery.from then return invalid("transfer_amended") end
    local before = delivery.lines
    local after = operation.lines and amended_lines(before, operation.lines)
    local changes = after and incoming_changes(delivery, after) or {}
    local ordered, wanted = totals_of(before, quantity_of), totals_of(after or before, quantity_of)
    local received = totals_of(before, function(own) return own.received end)
    local is_open = after and sum_lines({ lines = after }, awaited)[1] ~= nil or not after and delivery.status == "open"
    local refusal = check_lines(shop, changes, function(line)
      local key, sku = line.sku, skus.get(shop, line.sku)
      if not sku or (sku.archived and line.by > 0) then return { code = "sku_not_found" } end
      if sku.parts and line.by > 0 then return { code = "sku_is_bundle" } end
      -- A supplier may have sent more than was ordered.
      if wanted(key) < math.min(received(key), ordered(key)) then
        return { code = "below_received", requested = wanted(key), received = received(key) }
      end
      return overflow(sku.incoming or 0, (sku.incoming or 0) + line.by)
    end) or is_open and unknown_location(shop, delivery.to)
    if refusal then return refusal end

    local step = begin_step_once(operation)
    for _, line in ipairs(changes) do
      if line.by ~= 0 then
        local row = move(step, line.by > 0 and "expect" or "withdraw", line.sku, math.abs(line.by), 0, 0, 0)
        change_incoming(step, row, line.sku, line.by)
      end
    end
    if operation.expectedAt ~= nil then delivery.expectedAt = operation.expectedAt or nil end
    delivery.lines = after or before
    save_delivery(step, operation.deliveryId, delivery, is_open, { type = "delivery.amended" })
  end)
end
