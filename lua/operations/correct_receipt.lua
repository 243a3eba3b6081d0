-- Replaces what a receipt `was` for some SKUs with `lines`. Only MySQL has receipts, so `expectedVersion` is the
-- delivery's when this one was read. The delivery opens again if more is awaited, unless it was closed by hand.
--
-- Replies  first match wins: delivery_not_found, id_reused, replayed, stale_delivery, delivery_closed (a transfer whose
--          missing units were settled), location_not_found, sku_not_found, location_short, below_pending,
--          exceeds_delivery, invalid_request (too many units), applied

--include includes/receipts

function operations.correct_receipt(operation)
  return change_delivery_once(operation, function(delivery)
    local headline = { type = "delivery.corrected", mended = operation.receiptId }
    return book_receipt(operation, delivery, delivery.from and "correct_arrival" or "correct", operation.lines, headline)
  end)
end
