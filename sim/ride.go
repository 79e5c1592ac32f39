package sim

// Ride is the component of a player who is in a vehicle. Their commands then go only to the controllers of
// [Rules.AddRideController], which must keep their Place, Body and Figure with the vehicle. It is removed when the
// player dies or the vehicle is despawned.
type Ride struct{ Vehicle Entity }

// VehicleOf returns the vehicle that an entity rides, or 0.
func VehicleOf(s State, e Entity) Entity {
	if ride := Rides.Get(s, e); ride != nil {
		return ride.Vehicle
	}
	return 0
}
