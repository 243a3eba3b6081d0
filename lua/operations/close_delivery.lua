-- Closes a delivery with units still awaited. A transfer's are lost or go back to their source, as `missing` says.
--
-- Replies  first match wins: delivery_not_found, delivery_closed (the other way), replayed, invalid (no `missing`),
--          invalid_request (too many units), applied

--include includes/deliveries
--include includes/levels

function operations.close_delivery(operation)
  local shop, missing, delivery = operation.shop, operation.missing, find_delivery(operation)
  if not delivery then return { code = "delivery_not_found" } end
  if delivery.status == "closed" then
    if missing and delivery.missing and missing ~= delivery.missing then return { code = "delivery_closed" } end
    return delivery_reply("replayed", shop, delivery)
  end
  if delivery.from and not missing then return invalid("missing_not_named") end
  missing = delivery.from and missing
  local from = missing == "back" and location_of(shop, delivery.from)
  local refusal = from and check_lines(shop, delivery.lines, function(own)
    return no_room(skus.get(shop, own.sku), from, awaited(own))
  end)
  if refusal then return refusal end

  local step = begin_step(operation)
  step.details = { reason = missing == "lost" and "lost" or nil }
  for _, own in ipairs(delivery.lines) do
    local units = awaited(own)
    if units > 0 then
      local row = from and add_units(step, "send_back", own.sku, units, from, units)
        or move(step, missing and "lose" or "withdraw", own.sku, units, 0, 0, 0)
      change_incoming(step, row, own.sku, -units)
    end
  end
  delivery.missing = missing
  save_delivery(step, operation.deliveryId, delivery, false, { type = "delivery.closed" })
  return delivery_reply("applied", shop, delivery)
end
