-- Receives the given lines of a delivery, or all that is awaited. A line's `damaged` units go to `set-aside`. The
-- delivery closes once nothing is awaited.
--
-- Replies  first match wins: delivery_not_found, id_reused, replayed, stale_delivery, delivery_closed, sku_not_found,
--          exceeds_delivery, invalid_request (too many units), applied

--include includes/receipts

function operations.receive_delivery(operation)
  return change_delivery_once(operation, function(delivery)
    if delivery.status == "closed" then return { code = "delivery_closed" } end
    local lines = operation.lines or sum_lines(delivery, awaited)
    for _, line in ipairs(lines) do line.damaged = line.damaged or 0 end
    return book_receipt(operation, delivery, delivery.from and "arrive" or "receive", lines, { type = "delivery.received" })
  end)
end
